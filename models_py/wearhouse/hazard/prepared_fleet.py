"""A prepared fleet, as training and scoring see it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wearhouse.hazard.candidates import Feature
from wearhouse.hazard.conditions import Conditions
from wearhouse.hazard.derived import sources_of, with_derived_series
from wearhouse.hazard.scales import Scales, undo_scales
from wearhouse.hazard.signals import Signal, signals_of
from wearhouse.hazard.windows import Batch, ReadBatches, at_points
from wearhouse.helpers.arrays import Floats
from wearhouse.settings.root import Settings


@dataclass(frozen=True)
class Fleet:
    """A fleet's assets and columns, with a function that reads its prepared readouts."""

    settings: Settings
    read: ReadBatches
    assets: pa.Table
    input_columns: pa.Table
    is_dated: bool

    @cached_property
    def signals(self) -> list[Signal]:
        """Return the counters and gauges."""
        return signals_of(self.input_columns)

    @property
    def holds_out(self) -> bool:
        """Return whether the benchmark tests on training assets, for want of labelled files."""
        return bool(self.assets["is_held_out"].to_numpy().any())

    def apply(self, work: Callable[["Fleet", pa.Table], pa.Table], points: pa.Table) -> pa.Table:
        """Run `work`, which may be given some of the assets at a time with their points."""
        return work(self, points)

    def features(
        self,
        points: pa.Table,
        features: Sequence[Feature],
        conditions: Conditions | None = None,
        scales: Scales | None = None,
    ) -> NDArray[np.float32]:
        """Return [point, feature]. A term that several features share is computed once."""
        terms_of = [feature.terms for feature in features]
        terms = list(dict.fromkeys(term for own in terms_of for term in own))
        wanted = sorted({term.series for term in terms})
        rows = {term: row for row, term in enumerate(terms)}

        def compute(batch: Batch) -> Floats:
            undo_scales(batch, scales or {})
            batch = with_derived_series(batch, wanted)
            if conditions:
                conditions.standardise(batch)
            values = batch.compute(terms, self.settings)
            own_values = (values[[rows[term] for term in own]] for own in terms_of)
            return np.array(list(map(Feature.combine, features, own_values)))

        series = sources_of(wanted) | set(conditions.gauges if conditions else [])
        return at_points(
            self.read, series, points, len(features), compute, self.settings.thread_count
        )
