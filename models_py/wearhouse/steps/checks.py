"""Run a workspace's suites on tables of its warehouse."""

from collections import defaultdict
from collections.abc import Mapping

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.checks.suites import read_suites
from wearhouse.checks.validation import Finding, Rows, as_table, run_checks
from wearhouse.ingest.fleet_tables import calendar_seconds, is_calendar
from wearhouse.ingest.ledger import Load
from wearhouse.ingest.raw import Raw
from wearhouse.settings.root import Settings
from wearhouse.steps.context import settings_from, workspace_of
from wearhouse.workspace import Workspace

_FIRST_LOADS = """
select asset_id, split, min(load_id) as load_id from raw.readouts group by asset_id, split
"""
_LOADS = """
with splits as (
    select asset_id, split, min(load_id) as load_id
    from (
        ({first_loads})
        union all select asset_id, split, load_id from raw.labels
    )
    where asset_id is not null group by all
),
misplaced as (
    select load_id, min(asset_id) as asset_of_another_split
    from (from splits qualify load_id > min(load_id) over (partition by asset_id)) group by all
)
select load_id, file, split, role, missing_columns, unknown_columns, asset_of_another_split,
    if(role in ('events', 'actions'), null, row_count) as row_count,
    is_calendar = {is_calendar} as has_same_kind_of_time
from raw.loads left join misplaced using (load_id) where status = 'loaded' order by load_id
"""
# A row that its file repeats exactly is counted in `loads`, and is no fault.
_READOUTS = """
with repeats as (
    select load_id, asset_id, readout_time, row_hash, min(file_row) as first_row
    from raw.readouts group by all having count(*) > 1
)
select readouts.* from raw.readouts as readouts
left join repeats using (load_id, asset_id, readout_time, row_hash)
where first_row is null or file_row = first_row
"""
_LABELS = """
select *, coalesce(class_label, remaining_life) as answer
from (from raw.labels union all by name from raw.remaining_life)
"""


def check_files(
    workspace: Workspace, settings: Settings, raw: Raw, loads: list[Load]
) -> dict[int, str]:
    """Each load's errors in its own rows. All findings are left in `raw.file_checks`."""
    session, first_loads = raw.session, raw.engine.collect(_FIRST_LOADS).sql_query()
    tables = {
        "loads": session.sql(
            _LOADS.format(is_calendar=is_calendar(loads), first_loads=first_loads)
        ),
        "readouts": raw.engine.to_check(_READOUTS),
        "outcomes": session.table("raw.outcomes"),
        "events": session.sql("from raw.events where is_selected"),
        "labels": session.sql(_LABELS),
        "attributes": session.table("raw.attributes"),
        "actions": session.table("raw.actions"),
        "snapshots": session.table("raw.snapshots"),
    }
    columns = session.table("raw.input_columns"), session.table("raw.snapshot_columns")
    findings = _run(workspace, settings, calendar_seconds(loads, settings.fleet), tables, *columns)
    raw.put("file_checks", as_table(findings))
    faults = defaultdict(list)
    for finding in findings:
        for load_id, summary in finding.by_load.items():
            faults[load_id].append(summary)
    return {load_id: "\n".join(summaries) for load_id, summaries in faults.items()}


def check_tables(
    session: DuckDBPyConnection, settings: DuckDBPyRelation, tables: Mapping[str, Rows]
) -> pa.Table:
    ((seconds,),) = settings.select("calendar_seconds").fetchall()
    return as_table(_run(workspace_of(session), settings_from(settings), seconds, tables))


def _run(
    workspace: Workspace,
    settings: Settings,
    unit_seconds: int | None,
    tables: Mapping[str, Rows],
    *columns: DuckDBPyRelation,
) -> list[Finding]:
    """`columns` are the tables that give numbered columns their users' names."""
    user_names = dict(
        row for table in columns for row in table.select("column_name, published_name").fetchall()
    )
    fleet = settings.fleet
    labels = list(range(len(fleet.label_horizons or fleet.horizons) + 1))
    parameters = {"last_class": len(fleet.horizons), "known_labels": labels}
    return run_checks(read_suites(workspace), tables, user_names, parameters, unit_seconds)
