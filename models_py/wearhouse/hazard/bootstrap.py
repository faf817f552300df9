"""Bootstrap resamples of a model's total cost, and of its saving on the same assets."""

import numpy as np
import pyarrow as pa

_RESAMPLES = 2000
_SCHEMA = pa.schema(
    {"model": pa.string(), "split": pa.string(), "resample": pa.int32()}
    | {"cost": pa.float64(), "saving": pa.float64()}
)


def resample_costs(priced_cells: pa.Table, seed: int) -> pa.Table:
    """Bootstrap the total cost and saving of each model and split.

    Drawing assets with replacement is a multinomial draw over their confusion-matrix cells.
    """
    cells = priced_cells.to_pandas().sort_values(["actual_class", "predicted_class"])
    parts = [_SCHEMA.empty_table()]
    for (model, split), group in cells.groupby(["model", "split"]):
        assets = group["assets"].to_numpy()
        random = np.random.default_rng(seed)
        drawn = random.multinomial(assets.sum(), assets / assets.sum(), _RESAMPLES)
        totals = [
            pa.array((drawn * group[name].to_numpy(float) / assets).sum(axis=1), from_pandas=True)
            for name in ("cost", "saving")
        ]
        keys = [model] * _RESAMPLES, [split] * _RESAMPLES, range(_RESAMPLES)
        parts.append(pa.table([*keys, *totals], schema=_SCHEMA))
    return pa.concat_tables(parts)
