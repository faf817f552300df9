"""A sheet of a spreadsheet workbook."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from wearhouse.errors import WearhouseError
from wearhouse.ingest.formats.grid import LAST_ROWS, Grid
from wearhouse.ingest.formats.header import (
    NoHeaderError,
    Row,
    column_names,
    find_header,
    require_distinct,
)
from wearhouse.ingest.formats.names import listed
from wearhouse.ingest.formats.numbers import find_decimal_mark
from wearhouse.ingest.formats.source import TEXT, choose_part


class Sheet(Grid):
    """One sheet of a workbook, held in memory as rows of text."""

    delimiter = ","
    line_word = "row"

    def __init__(
        self,
        path: Path,
        part: str | None,
        known_columns: Sequence[str],
        setting: str,
        header: Sequence[str] | None,
    ) -> None:
        name = choose_part(path, part, sheet_names(path, hidden_too=part is not None), "sheet")
        self.path, self.label = path, f"{path}#{name}" if part else str(path)
        rows = _as_text(_read(path, name))
        if not rows:
            raise WearhouseError(f"{self.label} is empty. Export it again.")
        found = (0, list(header)) if header else find_header(rows, known_columns)
        if not found:
            start = listed([cell for cell in rows[0][1] if cell])
            raise NoHeaderError(self.label, start, known_columns, setting)
        self._rows = [row for row in rows if row[0] > found[0]]
        self.header = column_names(found[1], self._rows)
        self.types = [TEXT] * len(self.header)
        require_distinct(self.header, f"{self.label}, row {found[0]}")

    def rows(self) -> Iterator[Row]:
        return iter(self._rows)

    def last_rows(self) -> list[list[str]]:
        return [row for _, row in self._rows[-LAST_ROWS:]]


def sheet_names(path: Path, hidden_too: bool = False) -> list[str]:
    """List a workbook's worksheets: the visible ones with data, or with `hidden_too` all."""
    with _open(path) as book:
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
            and (hidden_too or sheet.visible == SheetVisibleEnum.Visible)
        ]
        if hidden_too or len(names) == 1:
            return names
        return [n for n in names if book.get_sheet_by_name(n, load_merged_cells=False).height]


def _read(path: Path, name: str) -> list[list[Any]]:
    with _open(path) as book:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        return sheet.to_python(skip_empty_area=False, preserve_errors=True)


@contextmanager
def _open(path: Path) -> Iterator[CalamineWorkbook]:
    try:
        # From its bytes, since calamine otherwise goes by the extension.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            yield book
    except CalamineError as error:
        raise WearhouseError(
            f"{path} cannot be read as a workbook ({error}). Unpack it if it is a zip archive, "
            "remove any password, or save it again as xlsx."
        ) from None


def _as_text(values: list[list[Any]]) -> list[Row]:
    """The rows as text. Numbers take the decimal mark of any that were typed as text."""
    typed_in = (cell for row in values for cell in row if isinstance(cell, str))
    mark = "," if find_decimal_mark(typed_in) == "," else "."

    def spelled(cell: object) -> str:
        if isinstance(cell, float):
            # A fourth decimal, so that 1.234 cannot be taken for grouped thousands.
            text = f"{cell:.4f}" if mark == "," and round(cell, 3) == cell != int(cell) else cell
            return str(text).removesuffix(".0").replace(".", mark)
        if isinstance(cell, CellError):
            return cell.value
        return " ".join(str(cell).splitlines())

    rows = ((number, list(map(spelled, row))) for number, row in enumerate(values, 1))
    return [row for row in rows if any(map(str.strip, row[1]))]
