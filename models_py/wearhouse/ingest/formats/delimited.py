"""Delimited text, gzipped or not."""

import codecs
import csv
import gzip
import io
import math
import os
import shutil
import zlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from statistics import median_low
from typing import TextIO

from charset_normalizer import from_bytes

from wearhouse.errors import WearhouseError
from wearhouse.ingest.formats.grid import LAST_ROWS, Grid
from wearhouse.ingest.formats.header import (
    TITLE_ROWS,
    NoHeaderError,
    Row,
    column_names,
    count_known,
    find_header,
    require_distinct,
)
from wearhouse.ingest.formats.source import TEXT
from wearhouse.ingest.formats.stray_rows import CONFLICT_FAULT, is_conflict_marker

_DELIMITERS = ";\t|,"
# In order of preference. Left to rank every encoding, the library takes the few accents of a
# table of numbers for another script.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_HEAD_BYTES = 8 * 2**20
_TAIL_BYTES = 2**15


class DelimitedText(Grid):
    """A CSV file or the like, whose encoding, delimiter and header are detected."""

    def __init__(
        self,
        path: Path,
        known_columns: Sequence[str],
        setting: str,
        header: Sequence[str] | None,
        encoding: str | None,
    ) -> None:
        self.path, self.label = path, str(path)
        with path.open("rb") as file:
            self._is_gzip = file.read(2) == b"\x1f\x8b"
        with self._bytes() as file:
            head = file.read(_HEAD_BYTES) + file.readline(_HEAD_BYTES)
            if head.startswith(codecs.BOM_UTF16_LE):
                head += file.read(len(head) % 2)
        self.encoding = codecs.lookup(encoding or self._encoding_of(head)).name
        self._may_span_lines = b'"' in head and any(
            line.count(b'"') % 2 for line in head.splitlines()
        )
        lines = self._first_lines()
        if header:
            self._take_bare_rows(lines, header, setting)
        else:
            self._find_table(lines, known_columns, setting)
        self.types = [TEXT] * len(self.header)
        self.skipped_lines = 0 if self._may_span_lines else self._header_line

    def rows(self) -> Iterator[Row]:
        with self._text() as file:
            lines = islice(file, self._header_line, None)
            reader = csv.reader(lines, delimiter=self.delimiter, strict=self._may_span_lines)
            line = self._header_line + 1
            try:
                for row in reader:
                    if any(map(str.strip, row)):
                        yield line, _on_one_line(row) if self._may_span_lines else row
                    line = self._header_line + reader.line_num + 1
            except csv.Error:
                raise WearhouseError(
                    f"{self.path}, line {line} has a quote that is not closed where its cell "
                    "ends. Close or remove it; if the file was cut short, copy it again."
                ) from None

    def last_rows(self) -> list[list[str]]:
        if self._may_span_lines or self.path.stat().st_size <= _TAIL_BYTES:
            return [row for _, row in deque(self.rows(), LAST_ROWS)]
        if self._is_gzip or self.encoding != "utf-8":
            with self._text() as text:
                lines = list(deque(islice(text, self._header_line, None), LAST_ROWS))
        else:
            with self.path.open("rb") as file:
                file.seek(-_TAIL_BYTES, os.SEEK_END)
                lines = file.read().decode(errors="replace").splitlines()[1:][-LAST_ROWS:]
        return [row for _, row in _split(lines, self.delimiter) if any(map(str.strip, row))]

    def plain_file(self, spare: Path) -> Path:
        if self._may_span_lines:
            return super().plain_file(spare)
        if self.encoding == "utf-8" and not self._is_gzip:
            return self.path
        # Python checks that a gzip stream is whole, and knows every encoding.
        with self._text() as file, spare.open("w", encoding="utf-8", newline="") as copy:
            shutil.copyfileobj(file, copy, 2**20)
        return spare

    def _encoding_of(self, head: bytes) -> str:
        if head.isascii():
            return "utf-8"
        if matches := from_bytes(head, cp_isolation=_ENCODINGS, threshold=math.inf):
            return min((match.encoding for match in matches), key=_ENCODINGS.index)
        raise self._not_text()

    def _not_text(self) -> WearhouseError:
        return WearhouseError(
            f"{self.path} is not text in a known encoding, nor Parquet, xlsx or DuckDB. Save it "
            "as CSV in UTF-8, or name its encoding under files.encoding."
        )

    @contextmanager
    def _bytes(self) -> Iterator[gzip.GzipFile | io.BufferedReader]:
        try:
            with (gzip.open if self._is_gzip else open)(self.path, "rb") as file:
                yield file
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise WearhouseError(
                f"{self.path} is a gzip file that is damaged or cut short. Copy it again."
            ) from None
        except (FileNotFoundError, PermissionError) as error:
            raise WearhouseError(f"{self.path} cannot be opened: {error.strerror}.") from None

    @contextmanager
    def _text(self) -> Iterator[TextIO]:
        encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding
        try:
            with self._bytes() as file, io.TextIOWrapper(file, encoding) as text:
                yield text
        except UnicodeError:
            with self._bytes() as file, io.TextIOWrapper(file, encoding, "replace") as text:
                faulty = (number for number, line in enumerate(text, 1) if "\ufffd" in line)
                line = 1
                with suppress(UnicodeError):
                    line = next(faulty, 1)
            raise WearhouseError(
                f"{self.path}, line {line} is not {self.encoding} text. Save the file as UTF-8, "
                "or name its encoding under files.encoding, such as cp1252."
            ) from None

    def _first_lines(self) -> list[str]:
        with self._text() as file:
            lines = list(islice(iter(lambda: file.readline(_HEAD_BYTES), ""), TITLE_ROWS + 10))
        if any("\0" in line for line in lines):
            raise self._not_text()
        if not any(line.strip() for line in lines):
            raise WearhouseError(f"{self.path} is empty. Export it again.")
        for number, line in enumerate(lines, 1):
            if line.startswith("<") and is_conflict_marker([line]):
                raise WearhouseError(
                    f"{self.path}, line {number}: {line.strip()[:60]!r} {CONFLICT_FAULT}"
                )
        return lines

    def _find_table(self, lines: list[str], known_columns: Sequence[str], setting: str) -> None:
        """Find the delimiter that yields a header, and then rows as wide as it."""
        readings = []
        for delimiter in _DELIMITERS:
            rows = _split(lines, delimiter) if any(delimiter in line for line in lines) else []
            if header := find_header(rows, known_columns):
                line, cells = header
                below = [row for row in rows if row[0] > line and row[1]]
                width = median_low([len(row) for _, row in below] or [len(cells)])
                fit = count_known(cells, known_columns), width == len(cells), -line, len(cells)
                readings.append((fit, delimiter, line, column_names(_on_one_line(cells), below)))
        if not readings:
            start = next(filter(None, map(str.strip, lines)))
            raise NoHeaderError(self.label, start, known_columns, setting)
        _, self.delimiter, self._header_line, self.header = max(readings, key=lambda r: r[0])
        require_distinct(self.header, f"{self.path}, line {self._header_line}")

    def _take_bare_rows(self, lines: list[str], names: Sequence[str], setting: str) -> None:
        first = next(line for line in lines if line.strip())
        for delimiter in _DELIMITERS + " ":
            cells = [cell.strip() for _, row in _split([first], delimiter) for cell in row]
            if len(cells) >= len(names) and not any(cells[len(names) :]):
                self.delimiter, self._header_line = delimiter, 0
                self.header = [*names, *cells[len(names) :]]
                return
        raise WearhouseError(
            f"{self.path}: the first row should have {len(names)} values ({', '.join(names[:3])}, "
            f"...) and no header, but reads {first.strip()[:80]!r}. Correct the file or {setting}."
        )


def _split(lines: Iterable[str], delimiter: str) -> list[Row]:
    """Parse lines into rows, stopping at the first that is malformed."""
    rows, reader = [], csv.reader(lines, delimiter=delimiter)
    with suppress(csv.Error):
        for row in reader:
            rows.append((reader.line_num, row))
    return rows


def _on_one_line(cells: list[str]) -> list[str]:
    return [cell.replace("\n", " ") for cell in cells]
