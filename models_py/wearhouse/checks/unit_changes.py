"""Find the periods in which a gauge comes in another unit.

A fault moves one asset. A new unit moves many at once, to a level that the fleet has never shown.
Most of the fleet must jump by one factor; or a part of it, such as a site, must fall a long way. A
rise in a part of the fleet is left alone, since it may be a fault and can only raise risks.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

_SCHEMA = pa.schema(
    dict.fromkeys(("change", "number"), pa.int32())
    | dict.fromkeys(("first_period", "end_period", "factor"), pa.float64())
)
_LEAST_JUMP, _LEAST_FALL_OF_A_PART = np.log(1.5), np.log(6)
_FEWEST_ASSETS = 3
_DAYS_OF_HISTORY = 14
_RECENT_PERIODS = 60


def find_unit_changes(levels: pd.DataFrame, *, is_dated: bool) -> pa.Table:
    """Return a row for each gauge and run of periods, up to `end_period`, in another unit.

    `levels` has a row for each asset and period. For each gauge, `level_N` is its mean there and
    `first_N` the asset's first value.
    """
    # Against its own first value, so that a change in which assets report is no jump.
    changes = np.log(_by_gauge(levels, "level_") / _by_gauge(levels, "first_"))
    if changes.empty:
        return _SCHEMA.empty_table()
    by_period, history = changes.groupby(levels["period"]), _DAYS_OF_HISTORY if is_dated else 1
    is_judged = by_period.count() >= max(_FEWEST_ASSETS, min(20, levels["asset_id"].nunique() / 2))
    quartiles = [by_period.quantile(share)[is_judged] for share in (0.25, 0.5, 0.75)]
    part = np.maximum(_FEWEST_ASSETS, by_period.transform("count") // 10)
    in_part = changes[by_period.rank(method="first") <= part]
    lowest = in_part.groupby(levels["period"]).max()[is_judged]
    rows = []
    for number in changes:
        of_most = list(_runs_out_of_line([q[number] for q in quartiles], history, _LEAST_JUMP))
        # The lowest few of a noisy gauge fall a long way by chance.
        spread = (quartiles[2][number] - quartiles[0][number]).dropna().head(history).median()
        least_fall = max(_LEAST_FALL_OF_A_PART, 4 * spread)
        of_a_part = _runs_out_of_line([lowest[number]] * 3, history, least_fall)
        starts = {run["first_period"] for run in of_most}
        falls = [
            run for run in of_a_part if run["factor"] < 1 and run["first_period"] not in starts
        ]
        rows += [{"number": number} | run for run in of_most + falls]
    return pa.Table.from_pylist([{"change": n} | row for n, row in enumerate(rows, 1)], _SCHEMA)


def rescaled_gauges(then: pd.DataFrame, now: pd.DataFrame) -> list[int]:
    """Return the numbers of the gauges whose whole history was resent in another unit.

    That leaves no jump in time, but it changes the `first_N` of the assets in both tables.
    """
    ratios = _by_gauge(now.set_index("asset_id") / then.set_index("asset_id"), "first_").median()
    return ratios.index[np.abs(np.log(ratios.astype(float))) >= _LEAST_JUMP].tolist()


def _by_gauge(table: pd.DataFrame, stem: str) -> pd.DataFrame:
    return table.filter(like=stem).rename(columns=lambda name: int(name.removeprefix(stem)))


def _runs_out_of_line(
    quartiles: list[pd.Series], history: int, least_jump: float
) -> Iterator[dict[str, Any]]:
    """Judge each period against the earlier ones that were in line."""
    accepted: list[float] = []
    # A run starts after the last period in line, since one with too few assets is not judged.
    run, next_period = None, 0
    for period, low, middle, high in pd.concat(quartiles, axis=1).dropna().itertuples(name=None):
        is_far = len(accepted) >= history and abs(middle - accepted[-1]) >= least_jump
        if not (is_far and _has_jumped(low, middle, high, accepted)):
            accepted.append(middle)
            if run:
                yield run | {"end_period": period}
            run, next_period = None, period + 1
        elif not run:
            factor = float(f"{np.exp(middle - accepted[-1]):.3g}")
            run = {"first_period": next_period, "factor": factor}
    if run:
        yield run | {"end_period": np.inf}


def _has_jumped(low: float, middle: float, high: float, accepted: list[float]) -> bool:
    """Whether three quarters have moved, and beyond what the earlier medians have shown."""
    jump = middle - accepted[-1]
    nearest = min(low - accepted[-1], high - accepted[-1], key=lambda move: move * jump)
    beyond = max(middle - max(accepted), min(accepted) - middle)
    is_unusual = beyond > abs(jump) / 2 and abs(jump) > 3 * np.ptp(accepted[-_RECENT_PERIODS:])
    return nearest / jump > 0.5 and is_unusual
