"""Print tables on the terminal, without reading users' text as markup."""

import re
from collections.abc import Sequence

from duckdb import DuckDBPyConnection
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

_UNLIMITED_WIDTH = 100_000


def print_table(names: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print rows under their column names, with numbers aligned on the right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for position, name in enumerate(names):
        cells = [row[position] for row in rows if row[position] is not None]
        is_numeric = all(re.fullmatch(r"[-+\d.,e]+%?", _format(cell)) for cell in cells)
        table.add_column(_text(name), justify="right" if is_numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(_text, row))
    console = Console()
    # Squeezing many columns into the window would cut numbers short.
    if not console.is_terminal or 10 * len(names) > console.width:
        console.width = _UNLIMITED_WIDTH
    console.print(table)


def print_query(results: DuckDBPyConnection, title: str, query: str) -> None:
    """Print a query's rows under a title, or nothing if it has none."""
    relation = results.sql(query)
    if rows := relation.fetchall():
        print(f"\n{title}\n")
        print_table([name.replace("_", " ") for name in relation.columns], rows)


def printable(text: str) -> str:
    """Return text without control characters, with which a file could steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def _text(value: object) -> Text:
    return Text(printable(_format(value)))


def _format(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6g}" if abs(value) < 1000 else f"{value:.3f}".rstrip("0").rstrip(".")
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
