"""A table of snapshots, as the rule search sees it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wearhouse.helpers.arrays import Floats
from wearhouse.rules.examples import Examples
from wearhouse.rules.wording import Input
from wearhouse.settings.snapshots import SnapshotCosts


@dataclass(frozen=True)
class Snapshots:
    """Inputs and labels, in a random order that depends only on the seed and the rows."""

    inputs: list[Input]
    values: Floats
    """[row, input]."""
    labels: dict[str, pa.ChunkedArray]
    """For each target, true, false, or NULL where unlabelled."""
    groups: NDArray[np.intp]
    """Rows of one group, such as copies of a row, stay in one fold. Numbered in order."""

    @classmethod
    def of(cls, inputs: pa.Table, labels: pa.Table, draws: pa.ChunkedArray) -> Self:
        """Encode `inputs`: numbers and words under their published names, sorted by `draws`."""
        described, values = [], np.empty(inputs.shape)
        for place, (name, cells) in enumerate(
            zip(inputs.column_names, inputs.columns, strict=True)
        ):
            words = None
            if cells.type in (pa.string(), pa.large_string()):
                spellings = pa.table({"word": cells, "key": pc.utf8_lower(cells)})
                known = (
                    spellings.drop_null()
                    .group_by("key")
                    .aggregate([("word", "min")])
                    .sort_by("key")
                )
                words, cells = (
                    known["word_min"].to_pylist(),
                    pc.index_in(spellings["key"], known["key"]),
                )
            described.append(Input(name, words))
            values[:, place] = cells.to_numpy()
        groups = np.unique(draws.to_numpy(), return_inverse=True)[1]
        return cls(
            described, values, dict(zip(labels.column_names, labels.columns, strict=True)), groups
        )

    def examples(self, target: str, costs: SnapshotCosts | None) -> Examples:
        """Return a target's labelled rows, to be scored by the `costs` or else by F1."""
        rows = self.labels[target].is_valid().to_numpy()
        return Examples(
            self.values[rows],
            is_category=np.array([column.categories is not None for column in self.inputs]),
            is_positive=self.labels[target].drop_null().to_numpy(),
            weight=np.ones(rows.sum()),
            groups=np.unique(self.groups[rows], return_inverse=True)[1],
            alarm_price=costs.false_alarm / costs.miss if costs else None,
        )
