"""Find the periods in which a gauge comes in another unit.

A fault moves one asset. A new unit moves most of them at once, by one factor, to a level that the
fleet has never shown.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

_SCHEMA = pa.schema(
    {"number": pa.int32()}
    | dict.fromkeys(("first_period", "end_period", "factor", "boundary"), pa.float64())
)
_LEAST_JUMP = np.log(1.5)
_DAYS_OF_HISTORY = 14
_RECENT_PERIODS = 60


def find_unit_changes(levels: pd.DataFrame, *, is_dated: bool) -> pa.Table:
    """One row for each gauge and run of periods, up to `end_period`, that is out of line.

    `levels` has a row for each asset and period. For each gauge, `level_N` is its mean there and
    `first_N` the asset's first value. In the result, `boundary` parts the old values from the new.
    """
    level, first = _by_gauge(levels, "level_"), _by_gauge(levels, "first_")
    if level.empty:
        return _SCHEMA.empty_table()
    # Against its own first value, so that a change in which assets report is no jump.
    changes = np.log(level / first).groupby(levels["period"])
    fleet = levels["asset_id"].nunique()
    is_judged = changes.count() >= max(3, min(20, fleet / 2))
    low, middle, high = (changes.quantile(share)[is_judged] for share in (0.25, 0.5, 0.75))
    usual, history = level.groupby(levels["period"]).median(), _DAYS_OF_HISTORY if is_dated else 1
    rows = []
    for number in level:
        periods = pd.concat([table[number] for table in (low, middle, high, usual)], axis=1)
        rows += [{"number": number} | run for run in _runs_out_of_line(periods.dropna(), history)]
    return pa.Table.from_pylist(rows, _SCHEMA)


def rescaled_gauges(then: pd.DataFrame, now: pd.DataFrame) -> list[int]:
    """The numbers of the gauges whose whole history has been sent again in another unit.

    That leaves no jump in time, but it changes the `first_N` of the assets in both tables.
    """
    ratios = _by_gauge(now.set_index("asset_id") / then.set_index("asset_id"), "first_").median()
    return ratios.index[np.abs(np.log(ratios.astype(float))) >= _LEAST_JUMP].tolist()


def _by_gauge(table: pd.DataFrame, stem: str) -> pd.DataFrame:
    return table.filter(like=stem).rename(columns=lambda name: int(name.removeprefix(stem)))


def _runs_out_of_line(periods: pd.DataFrame, history: int) -> Iterator[dict[str, Any]]:
    """Judge each period against the earlier ones that were in line."""
    accepted: list[float] = []
    run = None
    for period, low, middle, high, level in periods.itertuples(name=None):
        if len(accepted) < history or not _has_jumped(low, middle, high, accepted):
            accepted.append(middle)
            if run:
                yield run | {"end_period": period}
            run = None
        elif not run:
            factor = np.exp(middle - accepted[-1])
            run = {"first_period": period, "factor": factor, "boundary": level / np.sqrt(factor)}
    if run:
        yield run | {"end_period": np.inf}


def _has_jumped(low: float, middle: float, high: float, accepted: list[float]) -> bool:
    """The arguments are quartiles of logarithms, and the medians of earlier periods."""
    jump = middle - accepted[-1]
    if abs(jump) < _LEAST_JUMP:
        return False
    nearest = min(low - accepted[-1], high - accepted[-1], key=lambda move: move * jump)
    beyond = max(middle - max(accepted), min(accepted) - middle)
    return nearest / jump > 0.5 and beyond > max(abs(jump) / 2, np.ptp(accepted[-_RECENT_PERIODS:]))
