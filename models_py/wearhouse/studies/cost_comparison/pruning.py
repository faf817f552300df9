"""Drop the signals that correlate too closely with an earlier one, fold by fold."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wearhouse.hazard.windows import as_series
from wearhouse.studies.cost_comparison import schemas
from wearhouse.studies.cost_comparison.study import Study


def prune_signals(study: Study, input_columns: pa.Table, folds: pa.Table) -> pa.Table:
    """Return a row for each fold and signal: kept, or the signal that it correlates with."""
    signals = input_columns.filter(pc.field("kind") != "attribute").sort_by("number").to_pylist()
    names = [signal["name"] for signal in signals]
    series = [
        f"increment_{signal['number']}" if signal["kind"] == "counter" else signal["column_name"]
        for signal in signals
    ]
    if "correlations" not in study.store:
        study.store["correlations"] = {"by_fold": _correlations(study, series, folds)}
    by_fold = study.store["correlations"]["by_fold"]
    rows = [
        row | {"fold": fold, "signal": names[position], "series": series[position]}
        for fold in study.folds
        for position, row in enumerate(
            _prune(by_fold[fold], names, study.comparison.max_correlation)
        )
    ]
    return pa.Table.from_pylist(rows, schemas.SIGNALS)


def _prune(
    correlations: NDArray[np.float64], names: list[str], limit: float
) -> Iterator[dict[str, Any]]:
    kept: list[int] = []
    for signal, row in enumerate(np.nan_to_num(correlations)):
        closest = max(kept, key=lambda other: abs(row[other]), default=None)
        if closest is not None and abs(row[closest]) > limit:
            yield {"is_kept": False, "correlated_with": names[closest], "correlation": row[closest]}
        else:
            kept.append(signal)
            yield {"is_kept": True}


def _correlations(study: Study, series: list[str], folds: pa.Table) -> NDArray[np.float64]:
    """[fold left out, signal, signal]: Pearson's r over the readouts where both are known."""
    fold_count = study.comparison.folds
    sums = np.zeros((fold_count + 1, 4, len(series), len(series)))
    # Sums of squares lose the spread of a signal that lies far from zero, unless it is shifted.
    shifts = np.full((len(series), 1), np.nan)
    for batch in study.read(series, None):
        fold_of_row = folds["fold"].take(pc.index_in(batch["asset_id"], folds["asset_id"]))
        values = as_series(batch, series).values
        for fold in range(1, fold_count + 1):
            part = values[:, fold_of_row.fill_null(0).to_numpy() == fold]
            lowest = np.fmin.reduce(part, axis=1, keepdims=True, initial=np.nan)
            shifts = np.where(np.isnan(shifts), lowest, shifts)
            known, part = (~np.isnan(part)).astype(float), np.nan_to_num(part - shifts)
            sums[fold] += known @ known.T, part @ known.T, part**2 @ known.T, part @ part.T

    others = [np.delete(sums, fold, axis=0).sum(axis=0) for fold in range(fold_count + 1)]
    count, total, squares, products = np.stack(others, axis=1)
    spread = count * squares - total**2
    with np.errstate(all="ignore"):
        spread[spread <= 1e-12 * count * squares] = np.nan
        r = (count * products - total * total.mT) / np.sqrt(spread * spread.mT)
    return r.round(9)
