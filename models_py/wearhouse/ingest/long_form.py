"""Readouts with a row for each asset, time and signal, turned into a row for each readout."""

from collections.abc import Callable

from wearhouse.errors import WearhouseError
from wearhouse.ingest.columns import MOST_COLUMNS, other_columns
from wearhouse.ingest.formats.names import name_key
from wearhouse.ingest.formats.table import Table
from wearhouse.ingest.store import Store
from wearhouse.settings.fleet import FleetSettings


def land_long_form(
    store: Store,
    table: Table,
    rows: str,
    keys: dict[str, str],
    fleet: FleetSettings,
    separate_hours: Callable[[str, str], None],
) -> dict[int | None, list[str]]:
    """Pivot long-form readouts into the store. Return the signals that each copy brought."""
    session, signal, value = store.session, str(fleet.signal), str(fleet.value)
    table.require(signal, "fleet.signal")
    table.require(value, "fleet.value")
    spellings = session.sql(
        f"select {table.key(signal)} as name, list(distinct {keys['copy_id']}) from {rows} "
        f"group by 1 order by 1 nulls first limit {2 * MOST_COLUMNS}"
    ).fetchall()
    if spellings and spellings[0][0] is None:
        raise WearhouseError(
            f"{table.path} has rows with no {signal!r}. Fill it in or remove them."
        )
    names = other_columns((name for name, _ in spellings), fleet.ignore)
    if len(names) > MOST_COLUMNS:
        raise WearhouseError(
            f"{table.path} has over {MOST_COLUMNS:,} signals in column {signal!r}, which is the "
            "limit. Export fewer, or correct fleet.signal."
        )
    cells = store.make_room("readouts", dict.fromkeys(names, True))
    cell_by_key = {name_key(name): cell for name, cell in cells.items()}
    used = {name: cell for name, _ in spellings if (cell := cell_by_key.get(name_key(name)))}

    typed = ", ".join(f"{sql} as {name}" for name, sql in keys.items())
    session.execute(
        f"create or replace temp table long_rows as select {typed}, spelling, cell, "
        f"case when cell is not null then {table.number(value)} end as value from {rows} "
        "left join (select unnest(?::varchar[]) as spelling, unnest(?::varchar[]) as cell) "
        f"on {table.key(signal)} = spelling",
        [list(used), list(used.values())],
    )
    separate_hours("long_rows", "asset_id, cell")
    _require_one_value_each(store, table)
    _insert_wide(store, list(cells.values()))
    session.execute("drop table long_rows")

    brought: dict[int | None, list[str]] = {}
    for name, copies in spellings:
        for copy in copies:
            brought.setdefault(copy, []).append(name)
    return brought


def _require_one_value_each(store: Store, table: Table) -> None:
    clashes = store.session.sql(
        "select asset_id, min(spelling), min(value), max(value) from long_rows "
        "group by copy_id, asset_id, readout_time, cell "
        "having min(value) < max(value) and readout_time is not null order by all limit 1"
    )
    for asset, signal, low, high in clashes.fetchall():
        raise WearhouseError(
            f"{table.path}: asset {asset} has both {low:.15g} and {high:.15g} for {signal!r} at "
            "one time. Keep one of the two rows."
        )


def _insert_wide(store: Store, cells: list[str]) -> None:
    # A flag that is neither yes nor no has to stay NULL, for the checks to find it.
    is_failure = "if(count(is_failure) = count(*), bool_or(is_failure), null)"
    grouped = (
        f"(select copy_id, asset_id, readout_time, {is_failure} as is_failure, "
        "list(cell) filter (value is not null) as cells, "
        "list(value) filter (value is not null) as found "
        "from long_rows group by copy_id, asset_id, readout_time order by 1, 2, 3)"
    )
    keys = {key: key for key in ("copy_id", "asset_id", "readout_time", "is_failure")}
    values = {cell: f"found[list_position(cells, '{cell}')]" for cell in cells}
    store.insert("readouts", keys | values, grouped)
