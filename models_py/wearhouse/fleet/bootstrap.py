"""Bootstrap resamples of a model's total cost."""

import numpy as np
import pyarrow as pa

_RESAMPLES = 2000
_SCHEMA = pa.schema({"model": pa.string(), "split": pa.string(), "total_cost": pa.float64()})


def resample_costs(confusion_matrix: pa.Table, seed: int) -> pa.Table:
    """Drawing assets with replacement is a multinomial draw over their confusion-matrix cells."""
    cells = confusion_matrix.to_pandas().query("assets > 0")
    cells = cells.sort_values(["actual_class", "predicted_class"])
    parts = [_SCHEMA.empty_table()]
    for (model, split), group in cells.groupby(["model", "split"]):
        assets = group["assets"].to_numpy()
        random = np.random.default_rng(seed)
        drawn = random.multinomial(assets.sum(), assets / assets.sum(), _RESAMPLES)
        totals = (drawn * (group["cost"].to_numpy() / assets)).sum(axis=1)
        parts.append(pa.table([[model] * _RESAMPLES, [split] * _RESAMPLES, totals], schema=_SCHEMA))
    return pa.concat_tables(parts)
