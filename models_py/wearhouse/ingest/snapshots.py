"""The snapshots in `raw.snapshots`, and what each of their columns is."""

from dataclasses import asdict, dataclass, replace

import duckdb
import pyarrow as pa

from wearhouse.errors import WearhouseError
from wearhouse.helpers.sql_text import identifier
from wearhouse.ingest.categories import MOST_CATEGORIES, Categories, categories_table
from wearhouse.ingest.columns import published_name, require_known
from wearhouse.ingest.flags import as_flag
from wearhouse.ingest.formats.names import name_key
from wearhouse.ingest.ids import is_numeric_id
from wearhouse.ingest.ledger import Load, columns_of
from wearhouse.ingest.raw import Raw
from wearhouse.settings.snapshots import SnapshotSettings

_ROLES = ("input", "derived", "target", "id", "ignored")
_SCHEMA = pa.schema(
    {"position": pa.int32(), "variable": pa.int32(), "is_number": pa.bool_()}
    | dict.fromkeys(("name", "published_name", "column_name", "role", "expression"), pa.string())
)


@dataclass(frozen=True)
class SnapshotColumn:
    """A column of the snapshots, and its role: input, derived, target, id or ignored."""

    position: int
    name: str
    role: str
    is_number: bool
    expression: str | None = None

    @property
    def column_name(self) -> str:
        """Its numbered name in the warehouse."""
        return f"column_{self.position}"


def expose_snapshots(raw: Raw, loads: list[Load], settings: SnapshotSettings) -> None:
    """Build `raw.snapshots` from the loads, with tables of its columns and categories."""
    columns = _propose_columns(columns_of(loads), settings) if loads else []
    values = raw.values("snapshots", {column.name: column.is_number for column in columns})
    named = [f"{value} as {c.column_name}" for c, value in zip(columns, values, strict=True)]
    raw.session.execute(
        "create or replace table raw.snapshots as select * exclude (asset_id, split) "
        f"from ({raw.rows('snapshots', named)}) where load_id in (select unnest(?::integer[])) "
        "order by load_id, file_row",
        [[load.load_id for load in loads]],
    )

    categories = {
        column.position: Categories.count(raw.session, column.column_name, column.name, settings)
        for column in columns
        if not column.is_number and column.role != "ignored"
    }
    columns = [_settle(raw, column, categories.get(column.position)) for column in columns]
    flags = [c.column_name for c in columns if c.role == "target" and c.is_number]
    raw.retype("snapshots", {flag: f"({as_flag(flag)})::integer" for flag in flags})
    if loads and not any(column.role == "input" for column in columns):
        raise WearhouseError(f"{loads[0].file} has no column beside its ids and targets.")
    columns += _derive(columns, settings)
    raw.put("snapshot_columns", _describe(columns))
    used = [c for c in columns if c.position in categories and c.role != "id"]
    raw.put(
        "snapshot_categories", categories_table({c.position: categories[c.position] for c in used})
    )


def _propose_columns(names: dict[str, bool], settings: SnapshotSettings) -> list[SnapshotColumn]:
    """Give each column its role by the settings. `names` says which hold mostly numbers."""
    for key in ("targets", "ignore", "codes"):
        require_known(getattr(settings, key), names, f"snapshots.{key}")
    roles = dict.fromkeys(map(name_key, settings.ignore), "ignored")
    roles |= dict.fromkeys(map(name_key, settings.targets), "target")
    # A target goes by its name as the settings spell it.
    spelled = {name_key(name): name for name in settings.targets}
    coded = set(map(name_key, settings.codes))
    columns = []
    for position, name in enumerate(names, 1):
        key = name_key(name)
        role = roles.get(key, "input")
        is_number = role == "input" and key not in coded and names[name]
        columns.append(SnapshotColumn(position, spelled.get(key, name), role, is_number))
    return columns


def _settle(raw: Raw, column: SnapshotColumn, categories: Categories | None) -> SnapshotColumn:
    """Revise a column with all rows in: an input may be an id, and a target a flag."""
    if categories is None:
        is_id = column.role == "input" and is_numeric_id(
            raw.session, "raw.snapshots", column.column_name, column.name
        )
        return replace(column, role="id") if is_id else column
    if column.role == "input":
        return replace(column, role="id") if len(categories.rows) > MOST_CATEGORIES else column
    categories.require_usable_as_target()
    return replace(column, is_number=categories.is_flag)


def _derive(columns: list[SnapshotColumn], settings: SnapshotSettings) -> list[SnapshotColumn]:
    """Check and list the derived columns. They see only inputs, so no target can leak."""
    names = [column.name for column in columns]
    inputs = ", ".join(
        f"null::{'double' if c.is_number else 'varchar'} as "
        + identifier(published_name(c.name, names))
        for c in columns
        if c.role == "input"
    )
    derived = []
    for name, expression in settings.derived.items():
        if name_key(name) in map(name_key, names):
            raise WearhouseError(f"snapshots.derived: {name!r} is a column already. Rename it.")
        names.append(name)
        try:
            duckdb.sql(f"from (select {inputs}) where try(cast(({expression}\n) as double)) > 0")
        except duckdb.Error as error:
            raise WearhouseError(
                f"snapshots.derived.{name}: {str(error).splitlines()[0]} Write a SQL expression "
                "over one row's input columns, with double quotes around their names."
            ) from None
        derived.append(SnapshotColumn(len(names), name, "derived", True, expression))
    return derived


def _describe(columns: list[SnapshotColumn]) -> pa.Table:
    """Tabulate the columns. Variables go inputs first and by name, whatever a file's order."""
    names = [column.name for column in columns]
    ordered = sorted(columns, key=lambda c: (_ROLES.index(c.role), name_key(c.name)))
    rows = [
        asdict(column)
        | {
            "variable": None if column.role in ("id", "ignored") else variable,
            "column_name": column.column_name,
            "published_name": published_name(column.name, names),
        }
        for variable, column in enumerate(ordered, 1)
    ]
    return pa.Table.from_pylist(rows, _SCHEMA)
