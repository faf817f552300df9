"""Open a file as a table. Its first bytes tell the format, whatever its name."""

from collections.abc import Sequence
from pathlib import Path

from wearhouse.errors import WearhouseError
from wearhouse.ingest.formats.delimited import DelimitedText
from wearhouse.ingest.formats.source import Source
from wearhouse.ingest.formats.table import Table
from wearhouse.ingest.formats.typed import TypedTable, choose_table, table_names
from wearhouse.ingest.formats.workbook import Sheet, sheet_names
from wearhouse.settings.files import FileSettings


def open_table(
    path: Path,
    known_columns: Sequence[str],
    setting: str,
    options: FileSettings,
    *,
    part: str | None = None,
    header: Sequence[str] | None = None,
) -> Table:
    """Open the table whose header names one of `known_columns`, which `setting` gives.

    `part` is a sheet or a DuckDB table. `header` names the columns of a file that does not.
    """
    kind = _format_of(path)
    source: Source
    if kind == "workbook":
        source = Sheet(path, part, known_columns, setting, header)
    elif kind == "duckdb":
        source = TypedTable(path, choose_table(path, part), known_columns, setting)
    elif part is not None:
        raise WearhouseError(f"{path} has no sheets or tables. Remove #{part} from its name.")
    elif kind == "parquet":
        source = TypedTable(path, None, known_columns, setting)
    else:
        source = DelimitedText(path, known_columns, setting, header, options.encoding)
    return Table(source, options)


def parts_of(path: Path) -> list[str]:
    """List the sheets of a workbook or the tables of a DuckDB file. Other files have none."""
    kind = _format_of(path)
    return (
        sheet_names(path) if kind == "workbook" else table_names(path) if kind == "duckdb" else []
    )


def _format_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            start = file.read(16)
    except OSError as error:
        raise WearhouseError(f"{path} cannot be opened: {error.strerror}.") from None
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "workbook"
    if start.startswith(b"PAR1\x15"):
        return "parquet"
    return "duckdb" if start[8:12] == b"DUCK" and b"\0" in start[12:] else "text"
