"""`wearhouse explain`: one asset's score, in words."""

from wearhouse.cli.tables import printable
from wearhouse.errors import WearhouseError
from wearhouse.helpers.tables import rows_of
from wearhouse.helpers.wording import format_time
from wearhouse.results.reading import own_queries
from wearhouse.results.verdicts import remaining_life, verdict
from wearhouse.workspace import Workspace

_NEAREST = """
    select asset_id from assets where jaro_winkler_similarity(lower(asset_id), lower($1)) > 0.75
    order by jaro_winkler_similarity(lower(asset_id), lower($1)) desc, asset_id limit 1
"""


def print_explanation(workspace: Workspace, asset: str) -> None:
    """Print an asset's verdict, risks, remaining life and reasons."""
    with own_queries(workspace) as results:
        # Results of an earlier release fail here, with the remedy.
        results.sql("select data_warning from asset_scores")
        scores, listed, reasons = (
            rows_of(results.sql(f"from {table} where asset_id = ?", params=[asset]))
            for table in ("asset_scores", "work_list", "asset_reasons")
        )
        if not scores:
            nearest = results.execute(_NEAREST, [asset]).fetchone()
            hint = f" The nearest is {nearest[0]!r}." if nearest else ""
            raise WearhouseError(f"{workspace.results} has no asset {asset!r}.{hint}")
        horizons = results.sql(
            "select label, risk_column from classes where class > 0 order by up_to"
        ).fetchall()
        ((unit,),) = results.sql("select any_value(time_unit) from work_list").fetchall()
    (score,) = scores

    lines = [f"Asset {asset}, as of {format_time(score['as_of'])}"]
    if score["reviewed_at"] != score["as_of"]:
        lines[0] += f", counted from the review at {format_time(score['reviewed_at'])}"
    if listed:
        lines += filter(None, [verdict(listed[0]), listed[0]["caution"]])
    else:
        lines += ["Not in service: its history has ended."]
    width = max(len(label) for label, _ in horizons)
    lines += ["", "Risk of a repair"]
    lines += [f"  {label:<{width}}{score[column]:9.1%}" for label, column in horizons]
    lines += ["", f"Remaining life: {remaining_life(score, unit)}"]
    lines += ["", "What raises the risk"]
    reasons.sort(key=lambda row: row["rank"])
    lines += [f"  {row['rank']}. {row['reason']}" for row in reasons] or [f"  {score['reasons']}"]
    print(printable("\n".join(lines)))
