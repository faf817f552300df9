"""Check the rows of input files. A file is rejected for its errors before any model sees it."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from wearhouse.checks.suites import read_suites
from wearhouse.checks.validation import Finding, Rows, as_table, run_checks
from wearhouse.ingest.fleet_tables import calendar_seconds, is_calendar
from wearhouse.ingest.ledger import Load
from wearhouse.ingest.raw import Raw
from wearhouse.settings.fleet import FleetSettings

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
    expectations: Path | None, fleet: FleetSettings, raw: Raw, loads: list[Load]
) -> dict[int, str]:
    """Return each load's errors in its own rows. All findings are left in `raw.file_checks`."""
    session, first_loads = raw.session, raw.engine.collect(_FIRST_LOADS).sql_query()
    tables = {
        "loads": session.sql(
            _LOADS.format(is_calendar=is_calendar(loads), first_loads=first_loads)
        ),
        "readouts": raw.engine.to_check(_READOUTS),
        "events": session.sql("from raw.events where is_selected"),
        "labels": session.sql(_LABELS),
    }
    for role in ("outcomes", "attributes", "actions", "snapshots"):
        tables[role] = session.table(f"raw.{role}")
    names = "select column_name, published_name from raw.{}_columns"
    user_names = dict(
        session.sql(f"{names.format('input')} union all {names.format('snapshot')}").fetchall()
    )
    findings = run_suites(expectations, fleet, calendar_seconds(loads, fleet), tables, user_names)
    raw.put("file_checks", as_table(findings))
    faults = defaultdict(list)
    for finding in findings:
        for load_id, summary in finding.by_load.items():
            faults[load_id].append(summary)
    return {load_id: "\n".join(summaries) for load_id, summaries in faults.items()}


def run_suites(
    expectations: Path | None,
    fleet: FleetSettings,
    unit_seconds: int | None,
    tables: Mapping[str, Rows],
    user_names: Mapping[str, str] | None = None,
) -> list[Finding]:
    """Run the suites of these tables, with the parameters that the settings give them."""
    labels = list(range(len(fleet.label_horizons or fleet.horizons) + 1))
    parameters = {"last_class": len(fleet.horizons), "known_labels": labels}
    return run_checks(read_suites(expectations), tables, user_names or {}, parameters, unit_seconds)
