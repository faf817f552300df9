"""Per-split scale factors of the counters, estimated without labels."""

from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wearhouse.hazard.candidates import Feature
from wearhouse.hazard.windows import Batch
from wearhouse.helpers.arrays import Floats

if TYPE_CHECKING:
    from wearhouse.hazard.prepared_fleet import Fleet

Scales = dict[str, dict[str, float]]
"""Scale factors by split and level column. A factor of one is left out."""

# Early in life, so that deterioration that sets in later is not mistaken for a change of scale.
_COMPARED_AT = 8
_FEWEST_ASSETS = 30
_STANDARD_ERRORS = 4


def estimate_scales(fleet: "Fleet") -> Scales:
    """Estimate each split's counter scales, as its median early rate over training's.

    The bins of a histogram share one factor.
    """
    counters, assets = [signal for signal in fleet.signals if signal.is_counter], fleet.assets
    if not fleet.settings.fleet.correct_scales or not counters:
        return {}
    early = pc.min_element_wise(assets["readouts"], _COMPARED_AT)
    points = pa.table({"asset_id": assets["asset_id"], "readout_number": early})
    columns = ["age", *(counter.level for counter in counters)]
    values = fleet.features(points, [Feature("levels", column, column) for column in columns])
    splits = assets["split"].to_numpy()
    # Held-out assets come from the training files, and so share their scale.
    own_files = sorted(set(splits[~assets["is_held_out"].to_numpy()]) - {"train"})

    scales: Scales = {split: {} for split in own_files}
    for bins in sorted({counter.bins for counter in counters}):
        with np.errstate(all="ignore"):
            rates = np.log(values[:, [columns.index(b) for b in bins]].sum(1, float) / values[:, 0])
        usual, usual_error = _median(rates[splits == "train"])
        for split in own_files:
            found, error = _median(rates[splits == split])
            if abs(found - usual) > _STANDARD_ERRORS * np.hypot(error, usual_error):
                scales[split] |= dict.fromkeys(bins, float(np.exp(found - usual)))
    return scales


def undo_scales(batch: Batch, scales: Scales) -> None:
    """Divide the batch's counters and their rates by their split's factors, in place."""
    for split, factors in scales.items():
        rows = pc.equal(batch.readouts["split"], split).to_numpy()
        for position, name in enumerate(batch.names):
            if factor := factors.get(name.replace("rate_", "signal_")):
                batch.series.values[position, rows] /= factor


def _median(values: Floats) -> tuple[float, float]:
    """The median and its standard error, which is infinite for too few values."""
    values = values[np.isfinite(values)]
    if len(values) < _FEWEST_ASSETS:
        return 0, np.inf
    low, median, high = np.quantile(values, [0.25, 0.5, 0.75])
    return median, 0.93 * (high - low) / np.sqrt(len(values))
