"""What each policy costs over time, in words: the same on the terminal and in the report."""

from duckdb import DuckDBPyConnection

from wearhouse.helpers.tables import has_table, rows_of
from wearhouse.helpers.wording import number
from wearhouse.results.reading import Row

_POLICIES = {
    "model": "Follow the list",
    "age_only": "Best fixed age",
    "run_to_failure": "Run to failure",
    "perfect_foresight": "Perfect foresight",
}


def policy_rows(results: DuckDBPyConnection, table: str) -> list[Row]:
    """Return `backtest`, `forward_test` or `replay_costs` in words, with headings as keys."""
    if not has_table(results, f"main.{table}"):
        return []
    found = {row["policy"]: row for row in rows_of(results.table(table))}
    is_tended = any(row["logged_replacements"] for row in found.values())
    return [_in_words(found[policy], is_tended) for policy in _POLICIES if policy in found]


def _in_words(row: Row, is_tended: bool) -> Row:
    name = _POLICIES[row["policy"]]
    if row["policy"] == "age_only":
        name += f" ({number(row['from_age']) if row['from_age'] else 'none pays'})"
    is_yearly = row["cost_per_asset_year"] is not None
    cost = _with_interval(row, "cost_per_asset_year" if is_yearly else "cost_rate")
    warning = row.get("median_warning", row.get("median_lead_time"))
    return {
        "Policy": name,
        f"Cost per asset and {'year' if is_yearly else 'unit of time'}": cost,
        "Caught": f"{row['failures_caught']:,} of {row['failures']:,}",
        "Needless calls": f"{row['needless_calls']:,}",
        "Median warning": "" if warning is None else number(warning),
    } | ({"Logged work that stays": f"{row['logged_replacements']:,}"} if is_tended else {})


def _with_interval(row: Row, column: str) -> str:
    if row[column] is None:
        return "unknown"
    value, low, high = (number(row[column + end]) for end in ("", "_low", "_high"))
    return f"{value} ({low} to {high})"
