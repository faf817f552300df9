"""A trained model: kept as text, it turns a fleet's readouts into survival curves."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

import numpy as np
import pyarrow as pa
from pydantic import TypeAdapter

from wearhouse.hazard import schemas
from wearhouse.hazard.boosting import Inputs
from wearhouse.hazard.calibration import Calibration
from wearhouse.hazard.candidates import READOUTS
from wearhouse.hazard.curves import Curves
from wearhouse.hazard.cut_correction import CutCorrection, Prior
from wearhouse.hazard.norms import Norm, Norms, in_full_windows
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.hazard.scales import Scales
from wearhouse.hazard.trees import Outputs, Trees, with_attributes
from wearhouse.helpers.arrays import Floats, list_column
from wearhouse.settings.fleet import FleetSettings


@dataclass(frozen=True)
class Model:
    """The trees, their calibration, and all else that scoring and reasons need."""

    trees: Trees
    calibration: Calibration
    new_life: list[float]
    """The trees' usual outputs at a life's first readout."""
    norms: Norms = field(default_factory=lambda: Norms([], []))
    scales: Scales = field(default_factory=dict)
    cut_correction: CutCorrection | None = None
    prior: Prior | None = None

    @classmethod
    def from_table(cls, table: pa.Table) -> "Model":
        """Read a model from the one-row table that `as_table` wrote."""
        (row,) = table.select(schemas.MODEL.names).to_pylist()
        parts = {name: json.loads(text) for name, text in row.items() if text}
        return TypeAdapter(cls).validate_python(parts)

    def as_table(self) -> pa.Table:
        """Return the model as one row, with each part as JSON."""
        row = {name: json.dumps(part) for name, part in asdict(self).items() if part is not None}
        return pa.Table.from_pylist([row], schemas.MODEL)

    def inputs_and_measures(
        self, fleet: Fleet, points: pa.Table, norms: Sequence[Norm] = ()
    ) -> tuple[Inputs, Floats]:
        """Compute the trees' inputs, and these norms' measures, at each scoring point."""
        trees = self.trees
        features = [*trees.features, *(norm.feature for norm in norms)]
        values = fleet.features(points, features, trees.conditions, self.scales)
        own, measured = np.hsplit(values, [len(trees.features)])
        readouts = own[:, trees.features.index(READOUTS)]
        inputs = with_attributes(own, trees.attributes, fleet, points)
        return inputs, in_full_windows(measured, features[len(trees.features) :], readouts)

    def outputs(self, fleet: Fleet, points: pa.Table) -> Outputs:
        """Compute the features at each scoring point, and return the trees' outputs."""
        return self.trees.outputs(self.inputs_and_measures(fleet, points)[0], fleet.settings)

    def curves(self, outputs: Outputs, reviews: pa.Table, fleet: FleetSettings) -> Curves:
        """Return the curve at each review. An asset renewed since its readout starts anew."""
        is_renewed = reviews["is_renewed"].to_numpy()
        known = Outputs(np.where(is_renewed[:, None], self.new_life, outputs.values))
        quiet_for = np.where(is_renewed, 0, reviews["quiet_for"].to_numpy())
        return self.calibration.curves(known, quiet_for, fleet)

    def curves_at_readouts(self, outputs: Outputs, fleet: FleetSettings) -> Curves:
        """Return the curves that start at the readouts themselves."""
        return self.calibration.curves(outputs, np.zeros(len(outputs.log_life)), fleet)


def read_off(curves: Curves, fleet: FleetSettings) -> pa.Table:
    """Tabulate each curve's class probabilities, remaining life and hazards of waiting."""
    columns = [
        list_column(curves.class_probabilities(fleet.horizons)),
        *curves.remaining_life(fleet.life_cap),
        *curves.hazards_of_waiting(fleet.notice, fleet.review_period),
    ]
    return pa.table(columns, schema=schemas.READINGS)
