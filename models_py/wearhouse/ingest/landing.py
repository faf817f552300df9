"""Open a setting's new files, and have the engine read those of one layout together."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

from wearhouse.errors import WearhouseError
from wearhouse.ingest.arrivals import Arrival
from wearhouse.ingest.columns import other_columns
from wearhouse.ingest.engine import Engine
from wearhouse.ingest.fields import open_file, time_column
from wearhouse.ingest.file_reader import FileReader, Opened
from wearhouse.ingest.formats.names import name_key
from wearhouse.ingest.formats.table import Table
from wearhouse.ingest.inputs import Source
from wearhouse.ingest.store import Store
from wearhouse.settings.root import Settings

# Files are read together up to this many, which bounds the work lost to a bad one.
_FILES_AT_ONCE = 250


@dataclass
class Landing:
    """Loads the new files of one setting into the store."""

    engine: Engine
    store: Store
    settings: Settings
    source: Source
    expected: dict[str, bool]
    """The columns that earlier files had, and whether each holds numbers."""
    copy_ids: Iterator[int]
    advance: Callable[[int], None]

    def land(self, arrivals: list[Arrival]) -> None:
        """Open and store the files. Each load gets its copy id and counts, or is rejected."""
        groups: dict[Hashable, Opened] = defaultdict(list)
        opened = list(self._open(arrivals))
        if opened and not self.expected:
            self.expected = self._usual_columns([table for _, table in opened])
        for arrival, table in opened:
            groups[table.layout, arrival.load.is_calendar].append((arrival, table))
        bounded = [
            group[start : start + _FILES_AT_ONCE]
            for group in groups.values()
            for start in range(0, len(group), _FILES_AT_ONCE)
        ]
        for group in bounded:
            for arrival, _ in group:
                arrival.load.copy_id = next(self.copy_ids)
        reader = FileReader(self.settings, self.source, self.expected)
        self.engine.read_files(self.store, reader, bounded, self.advance)

    def _open(self, arrivals: list[Arrival]) -> Iterator[tuple[Arrival, Table]]:
        known = list(self.expected)
        for arrival in arrivals:
            try:
                table = open_file(arrival.file, self.settings, known)
                if time := time_column(table, self.source.role, self.settings.fleet):
                    arrival.load.is_calendar = table.holds_dates(time)
            except WearhouseError as error:
                arrival.reject(error)
                self.advance(1)
                continue
            known = known or table.names
            yield arrival, table

    def _usual_columns(self, tables: list[Table]) -> dict[str, bool]:
        """The columns to expect: the first snapshot file's, or those in half of a fleet's."""
        if self.source.role == "snapshots":
            return {name: tables[0].holds_mostly_numbers(name) for name in tables[0].names}
        if self.source.role not in ("readouts", "attributes") or self.source.split != "train":
            return {}
        files = Counter(name_key(name) for table in tables for name in table.names)
        names = (name for table in tables for name in table.names)
        return {
            name: self.source.role == "readouts"
            for name in other_columns(names, self.settings.fleet.key_columns)
            if 2 * files[name_key(name)] >= len(tables)
        }
