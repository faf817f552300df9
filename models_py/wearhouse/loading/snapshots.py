"""Land snapshot files in `raw.snapshots`, and work out what each of their columns is."""

from dataclasses import asdict, dataclass, replace

import duckdb
import pyarrow as pa

from wearhouse.errors import WearhouseError
from wearhouse.loading.categories import MOST_CATEGORIES, Categories, store_categories
from wearhouse.loading.columns import other_columns, published_name, require_known
from wearhouse.loading.delimited import DelimitedFile, name_key, open_with_header
from wearhouse.loading.ids import is_numeric_id
from wearhouse.loading.inputs import InputFile
from wearhouse.loading.ledger import Column, Ledger
from wearhouse.settings.snapshots import SnapshotSettings
from wearhouse.sql_text import identifier

_ROLES = ("input", "derived", "target", "id", "ignored")
_SCHEMA = pa.schema(
    {"position": pa.int32(), "variable": pa.int32(), "is_number": pa.bool_()}
    | dict.fromkeys(("name", "published_name", "column_name", "role", "expression"), pa.string())
)


@dataclass(frozen=True)
class SnapshotColumn:
    position: int
    name: str
    role: str
    is_number: bool
    expression: str | None = None

    @property
    def column_name(self) -> str:
        return f"column_{self.position}"


def load_snapshots(ledger: Ledger, files: list[InputFile], settings: SnapshotSettings) -> None:
    tables: list[DelimitedFile] = []
    for file in files:
        # A later file may be unlabelled, and so lack the targets.
        known = [*settings.targets, *(tables[0].names if tables else [])]
        tables.append(open_with_header(file.path, known, "snapshots.targets"))
    columns = _propose_columns(tables[0], settings) if tables else []
    wanted = [Column(c.column_name, c.name, c.is_number, c.role == "input") for c in columns]
    ledger.create("snapshots", wanted)
    for file, table in zip(files, tables, strict=True):
        ledger.insert(file, table, wanted)

    categories = {
        column.position: Categories.count(ledger.session, column.column_name, column.name, settings)
        for column in columns
        if not column.is_number and column.role != "ignored"
    }
    columns = [_settle(ledger, column, categories.get(column.position)) for column in columns]
    if files and not any(column.role == "input" for column in columns):
        raise WearhouseError(f"{files[0].path} has no column beside its ids and targets.")
    columns += _derive(columns, settings)
    ledger.store("snapshot_columns", _describe(columns))
    used = [c for c in columns if c.position in categories and c.role != "id"]
    store_categories(ledger, {c.position: categories[c.position] for c in used})


def _propose_columns(table: DelimitedFile, settings: SnapshotSettings) -> list[SnapshotColumn]:
    names = other_columns([table], [])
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
        is_number = role == "input" and key not in coded and table.holds_mostly_numbers(name)
        columns.append(SnapshotColumn(position, spelled.get(key, name), role, is_number))
    return columns


def _settle(
    ledger: Ledger, column: SnapshotColumn, categories: Categories | None
) -> SnapshotColumn:
    """With all rows in, an input may prove to be an id, and a target a flag."""
    if categories is None:
        is_id = column.role == "input" and is_numeric_id(
            ledger.session, "raw.snapshots", column.column_name, column.name
        )
        return replace(column, role="id") if is_id else column
    if column.role == "input":
        return replace(column, role="id") if len(categories.rows) > MOST_CATEGORIES else column
    categories.require_usable_as_target()
    if categories.is_flag:
        ledger.retype("snapshots", column.column_name, categories.flag_sql(column.column_name))
    return replace(column, is_number=categories.is_flag)


def _derive(columns: list[SnapshotColumn], settings: SnapshotSettings) -> list[SnapshotColumn]:
    """An expression sees one row's inputs alone, so that no id or target can leak through it."""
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
    """Variables are numbered inputs first and by name, so that column order changes no result."""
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
