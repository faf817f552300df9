"""`wearhouse explain`: one asset's score, in words."""

from difflib import get_close_matches
from typing import Any

from duckdb import DuckDBPyConnection

from wearhouse.cli.tables import printable
from wearhouse.errors import WearhouseError
from wearhouse.results import open_results
from wearhouse.workspace import Workspace


def print_explanation(workspace: Workspace, asset: str) -> None:
    with open_results(workspace) as results:
        scores = _rows(results, "asset_scores", asset)
        if not scores:
            ids = [known for (known,) in results.sql("select asset_id from assets").fetchall()]
            near = get_close_matches(asset, ids, n=1)
            hint = f" The nearest is {near[0]!r}." if near else ""
            raise WearhouseError(f"{workspace.results} has no asset {asset!r}.{hint}")
        listed, reasons = _rows(results, "work_list", asset), _rows(results, "asset_reasons", asset)
        horizons = results.sql("select label, risk_column from classes where class > 0").fetchall()
    (score,) = scores

    lines = [
        f"Asset {asset}, as of {score['as_of']:.10g}",
        *_decision(listed),
        "",
        "Risk of a repair",
    ]
    lines += [f"  {label:<14}{score[column]:7.1%}" for label, column in reversed(horizons)]
    life, low, high = (score[f"remaining_life{end}"] for end in ("", "_low", "_high"))
    lines += ["", f"Remaining life: {life:,.4g} (80% interval {low:,.4g} to {high:,.4g})"]
    lines += ["", "What raises the risk"]
    lines += [f"  {row['rank']}. {row['reason']}" for row in reasons] or [f"  {score['reasons']}"]
    print(printable("\n".join(lines)))


def _decision(listed: list[dict[str, Any]]) -> list[str]:
    if not listed:
        return ["Not in service: its history ends in a repair."]
    (row,) = listed
    if row["predicted_class"] == 0:
        verdict = "Leave it running."
    else:
        caveat = ", at placeholder prices" if row["prices"] == "placeholder" else ""
        verdict = (
            f"Call it in {row['call_in']}: priority {row['priority']:,}, expected saving "
            f"{row['expected_saving']:,.0f}{caveat}."
        ) + ("" if row["is_within_capacity"] else " It lies beyond the workshop's capacity.")
    return [verdict, *filter(None, [row["caution"]])]


def _rows(results: DuckDBPyConnection, table: str, asset: str) -> list[dict[str, Any]]:
    answer = results.execute(f"from {table} where asset_id = ?", [asset])
    names = [column[0] for column in answer.description]
    return [dict(zip(names, row, strict=True)) for row in answer.fetchall()]
