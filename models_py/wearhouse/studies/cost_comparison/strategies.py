"""The three ways to meet class imbalance, each a row of one table."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from imblearn.combine import SMOTETomek
from imblearn.under_sampling import RandomUnderSampler
from numpy.typing import NDArray

from wearhouse.settings.comparison import ComparisonSettings
from wearhouse.settings.root import Settings

Rows = NDArray[np.int64]
Features = NDArray[np.float32]
SYNTHETIC = -1
_SMOTE_NEIGHBOURS = 5


@dataclass(frozen=True)
class Strategy:
    """A way to meet class imbalance: by dropping rows, making them up, or weighing them."""

    class_0_rows: Callable[[int, ComparisonSettings], int] | None = None
    """How many rows of class 0 to keep, given the other classes' total."""
    oversamples: bool = False
    weighs: bool = False


STRATEGIES = {
    "downsample": Strategy(lambda others, _: others),
    "smote_tomek": Strategy(lambda _, comparison: comparison.smote_majority, oversamples=True),
    "class_weights": Strategy(weighs=True),
}


def downsample(strategy: Strategy, classes: Rows, settings: Settings) -> Rows:
    """Undersample class 0 as the strategy asks. Return the positions of the rows to keep."""
    positions, others = np.arange(len(classes)), np.count_nonzero(classes)
    if not 0 < others < len(classes):
        raise ValueError("the training windows do not hold both class 0 and another class")
    if strategy.class_0_rows is None:
        return positions
    keep = min(len(classes) - others, strategy.class_0_rows(int(others), settings.fleet.comparison))
    sampler = RandomUnderSampler(sampling_strategy={0: keep}, random_state=settings.seed)
    return sampler.fit_resample(positions[:, None], classes)[0].ravel()


def oversample(features: Features, classes: Rows, seed: int) -> tuple[Features, Rows, Rows]:
    """Resample by SMOTETomek. Return rows, classes, and each row's origin or `SYNTHETIC`."""
    rarest, count = Counter(classes.tolist()).most_common()[-1]
    if count <= _SMOTE_NEIGHBOURS:
        raise ValueError(
            f"class {rarest} has {count} training windows, and SMOTE needs {_SMOTE_NEIGHBOURS + 1}"
        )
    sampler = SMOTETomek(random_state=seed)
    resampled, resampled_classes = sampler.fit_resample(features, classes)
    # SMOTE puts its new rows after the given ones.
    kept = sampler.tomek_.sample_indices_
    return resampled, resampled_classes, np.where(kept < len(classes), kept, SYNTHETIC)


def class_weights(settings: Settings) -> NDArray[np.float64]:
    """Return the user's class weights, or else the paper's 1, 10, 20, 30 and so on."""
    published = np.maximum(1, 10 * np.arange(settings.fleet.class_count))
    return np.array(settings.fleet.comparison.class_weights or published, float)
