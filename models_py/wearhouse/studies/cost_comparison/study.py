"""What every step of the comparison works from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wearhouse.features.calculators import Calculator
from wearhouse.hazard.windows import ReadBatches, WindowFeature, window_features
from wearhouse.settings.comparison import ComparisonSettings
from wearhouse.settings.root import Settings
from wearhouse.studies.resumable import Store

FeatureName = tuple[str, str]
"""A series, and the label of a calculator."""
WINDOW_SIZE: FeatureName = ("window", "size")


@dataclass(frozen=True)
class Study:
    """The inputs of a model comparison, and the store of its fits."""

    settings: Settings
    store: Store
    read: ReadBatches
    plan: pa.Table
    windows: pa.Table
    """The model `comparison_windows`, in a fixed order."""

    @property
    def comparison(self) -> ComparisonSettings:
        """Return the comparison's settings."""
        return self.settings.fleet.comparison

    @cached_property
    def folds(self) -> list[int]:
        """The folds that need signals and features of their own."""
        by_asset = "held_out" in self.plan["protocol"].to_pylist()
        return list(range(self.comparison.folds + 1 if by_asset else 1))

    def column(self, name: str) -> NDArray[np.int64]:
        """Return a whole-number column of the windows, with -1 for NULL."""
        return self.windows[name].fill_null(-1).to_numpy().astype(np.int64)

    def rows(self, purpose: str) -> NDArray[np.int64]:
        """Return the positions of the windows that have this purpose."""
        return np.flatnonzero(self.windows["purpose"].to_numpy() == purpose)

    def training_rows(self, fold: int) -> NDArray[np.int64]:
        """Return the positions of the training windows outside a fold."""
        rows = self.rows("train")
        return rows[self.column("fold")[rows] != fold]

    def scored_rows(self, fold: int) -> NDArray[np.int64]:
        """The cuts of the fold's own assets; for the final fit, all that a build scores."""
        if fold == 0:
            return self.rows("score")
        rows = self.rows("cut")
        return rows[self.column("fold")[rows] == fold]

    def features(self, windows: pa.Table, names: list[FeatureName]) -> NDArray[np.float32]:
        """Return the named features of the windows."""
        wanted = [
            WindowFeature(series, Calculator.from_label(label))
            for series, label in names
            if (series, label) != WINDOW_SIZE
        ]
        values = window_features(self.read, windows, wanted, self.settings)
        if WINDOW_SIZE not in names:
            return values
        return np.insert(values, names.index(WINDOW_SIZE), windows["window_size"], axis=1)
