"""Enough rows of an export to judge its columns by, whatever its size."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

import duckdb
import pandas as pd

from wearhouse.errors import WearhouseError
from wearhouse.helpers.sql_text import literal
from wearhouse.ingest.columns import MOST_COLUMNS
from wearhouse.ingest.flags import FALSE, TRUE
from wearhouse.ingest.formats.names import listed, name_key
from wearhouse.ingest.formats.numbers import MISSING_SPELLINGS
from wearhouse.ingest.formats.table import Table, reading
from wearhouse.onboarding.exports import Export, by_layout

_HEAD_CELLS = 1_500_000
_SAMPLE_BYTES = 20_000_000
_FILES_AT_ONCE = 200


@dataclass(frozen=True, eq=False)
class Column:
    """A sampled column, read both as text and as numbers."""

    name: str
    text: pd.Series
    values: pd.Series
    """Numbers, or for dates the seconds since 1970."""
    is_date: bool = False

    @cached_property
    def given(self) -> pd.Series:
        """The cells that do not spell a missing value."""
        return self.text[self.text.notna() & ~self.text.str.lower().isin(MISSING_SPELLINGS)]

    @cached_property
    def distinct(self) -> int:
        """The number of different cells."""
        return int(self.text.nunique())

    @cached_property
    def different(self) -> set[str]:
        """The set of different cells."""
        return set(self.text.dropna().unique())

    @cached_property
    def is_number(self) -> bool:
        """Whether it is no date, and at least half of its given cells are numbers."""
        found = int(self.values.count())
        return not self.is_date and (2 * found >= len(self.text) or 2 * found >= len(self.given))

    @property
    def is_words(self) -> bool:
        """Whether it holds neither dates nor numbers."""
        return not (self.is_date or self.is_number)

    @cached_property
    def is_flag(self) -> bool:
        """Whether all its given cells mean yes or no."""
        return 0 < self.distinct <= 8 and self.given.str.lower().isin(TRUE + FALSE).all()

    @property
    def is_raised(self) -> pd.Series:
        """For each row, whether the cell means yes."""
        return self.text.str.lower().isin(TRUE)


@dataclass(frozen=True, eq=False)
class Sample:
    """Some rows of an export or, if `is_whole`, all of them."""

    export: Export
    columns: list[Column]
    is_whole: bool

    def __len__(self) -> int:
        return len(self.columns[0].text)

    def find(self, name: str) -> Column | None:
        """Return the column of this name in any spelling, or None."""
        return next((c for c in self.columns if name_key(c.name) == name_key(name)), None)

    def column(self, name: str, flag: str = "") -> Column:
        """Return the column of this name, or raise an error that blames the `flag`."""
        if column := self.find(name):
            return column
        names = [column.name for column in self.columns]
        near = get_close_matches(name, names, n=1)
        raise WearhouseError(
            f"{flag} names {name!r}, which is no column of {self.export}. "
            + (f"The nearest is {near[0]!r}." if near else f"It has {listed(names, 12)}.")
        )

    def require_readable(self, column: Column) -> None:
        """Raise at the first cell that is not the date or number that the others are."""
        if column.values.count() >= len(column.text) or column.values.count() >= len(column.given):
            return

        def query(table: Table, rows: str) -> str:
            read = table.timestamp if column.is_date else table.number
            return f"select count({read(column.name)}) from {rows}"

        list(_read([table for table in self.export.tables if table.has(column.name)], query))


def first_rows(export: Export) -> Sample:
    """Sample the first rows of an export's first files."""
    if len(export.names) > MOST_COLUMNS:
        raise WearhouseError(
            f"{export} has {len(export.names):,} columns, and the limit is {MOST_COLUMNS:,}. "
            "Export fewer."
        )
    wanted = max(2000, _HEAD_CELLS // len(export.names))
    tables, size = [], 0
    for table in export.tables:
        if size < _SAMPLE_BYTES:
            tables.append(table)
            size += table.path.stat().st_size
    columns = _columns(export, tables, lambda _: f"limit {wanted}")
    is_whole = len(columns[0].text) < wanted and len(tables) == len(export.tables)
    return Sample(export, columns, is_whole)


def whole_assets(head: Sample, asset: str) -> Sample:
    """Sample all rows of some assets, drawn by a digest of their ids, and always the first."""
    if head.is_whole:
        return head
    one_in = head.export.size // _SAMPLE_BYTES + 1
    first = literal(head.column(asset).text.dropna().min())

    def chosen(table: Table) -> str:
        table.require(asset, "--asset")
        key = table.key(asset)
        return f"where hash({key}) % {one_in} = 0 or {key} = {first}"

    plain = (c for c in head.columns if c.is_number and c.values.count() == c.text.count())
    numbers = [column.name for column in plain if column is not head.column(asset)]
    columns = _columns(head.export, head.export.tables, chosen, numbers)
    return Sample(head.export, columns, one_in == 1)


def all_rows(head: Sample) -> Sample:
    """Read the whole export, unless `head` holds all of it already."""
    if head.is_whole:
        return head
    return Sample(head.export, _columns(head.export, head.export.tables, lambda _: ""), True)


def _columns(
    export: Export,
    tables: Sequence[Table],
    ending: Callable[[Table], str],
    numbers: Sequence[str] = (),
) -> list[Column]:
    names = export.names
    dated = {name for name in names if any(t.has(name) and t.holds_dates(name) for t in tables[:5])}

    def both_ways(table: Table, name: str) -> list[str]:
        if not table.has(name):
            return ["null::varchar", "null::double"]
        if name in dated:
            return [table.key(name), f"epoch({table.timestamp(name, strict=False)})"]
        return [table.key(name), table.number(name, strict=False)]

    def query(table: Table, rows: str) -> str:
        cells = (sql for name in names for sql in both_ways(table, name))
        selected = ", ".join(f"{sql} as cell_{n}" for n, sql in enumerate(cells))
        return f"select {selected} from {rows} {ending(table)}"

    rows = pd.concat(_read(tables, query, numbers), ignore_index=True)
    return [
        Column(name, rows.iloc[:, 2 * n].astype("str"), rows.iloc[:, 2 * n + 1], name in dated)
        for n, name in enumerate(names)
    ]


def _read(
    tables: Sequence[Table], query: Callable[[Table, str], str], numbers: Sequence[str] = ()
) -> Iterator[pd.DataFrame]:
    """Yield the query's result on the tables. `numbers` likely hold plain numbers only."""

    def run(batch: Sequence[Table]) -> pd.DataFrame:
        with reading(batch) as rows:
            return session.sql(query(batch[0], rows)).to_arrow_table().to_pandas()

    def run_quickest(batch: Sequence[Table]) -> list[pd.DataFrame]:
        if numbers:
            with suppress(WearhouseError):
                return [run([batch[0].assuming_numbers(numbers), *batch[1:]])]
        if len(batch) > 1:
            with suppress(WearhouseError):
                return [run(batch)]
        # Only a file that is read alone can be blamed.
        return [run([table]) for table in batch]

    with duckdb.connect(config={"temp_directory": ""}) as session:
        session.execute("set enable_progress_bar = false")
        # On a thousand columns, that search takes five times as long as the reading.
        session.execute("set disabled_optimizers = 'common_subexpressions'")
        for group in by_layout(tables):
            for start in range(0, len(group), _FILES_AT_ONCE):
                yield from run_quickest(group[start : start + _FILES_AT_ONCE])
