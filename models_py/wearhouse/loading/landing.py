"""Read new files into the store. Their rows count only once the ledger lists them."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from wearhouse.errors import WearhouseError
from wearhouse.files.names import name_key
from wearhouse.files.table import Table, reading
from wearhouse.loading.arrivals import Arrival
from wearhouse.loading.columns import other_columns
from wearhouse.loading.fields import fields, open_file, time_column
from wearhouse.loading.inputs import Source
from wearhouse.loading.long_form import land_long_form
from wearhouse.loading.store import Store
from wearhouse.settings.root import Settings
from wearhouse.tables import transaction

# Files are read together up to this many, which bounds the work lost to a bad one.
_FILES_AT_ONCE = 250
Opened = list[tuple[Arrival, Table]]


@dataclass
class Landing:
    """For the files of one setting."""

    store: Store
    settings: Settings
    source: Source
    expected: dict[str, bool]
    """The columns that earlier files had, and whether each holds numbers."""
    copy_ids: Iterator[int]
    advance: Callable[[int], None]

    def land(self, arrivals: list[Arrival]) -> None:
        """Each load gets its copy and its counts, or is rejected."""
        groups: dict[Hashable, Opened] = defaultdict(list)
        opened = list(self._open(arrivals))
        if opened and not self.expected:
            self.expected = self._usual_columns([table for _, table in opened])
        for arrival, table in opened:
            groups[table.layout, arrival.load.is_calendar].append((arrival, table))
        for group in groups.values():
            for start in range(0, len(group), _FILES_AT_ONCE):
                self._read(group[start : start + _FILES_AT_ONCE])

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
        """Those of the first snapshot file; of a fleet's, those that half or more of them have."""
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

    def _read(self, group: Opened) -> None:
        for arrival, _ in group:
            arrival.load.copy_id = next(self.copy_ids)
        try:
            self._insert_quickly(group)
        except WearhouseError as error:
            if len(group) > 1:
                self._read(group[: len(group) // 2])
                self._read(group[len(group) // 2 :])
                return
            group[0][0].reject(error)
        self.advance(len(group))

    def _insert_quickly(self, group: Opened) -> None:
        """Most files hold plain numbers, which DuckDB parses three times as fast by itself."""
        (arrival, table), others = group[0], group[1:]
        numbers = [name for name, is_number in self._wanted().items() if is_number]
        if numbers and not self.settings.fleet.signal:
            with suppress(WearhouseError), transaction(self.store.session):
                return self._insert([(arrival, table.assuming_numbers(numbers)), *others])
        with transaction(self.store.session):
            return self._insert(group)

    def _insert(self, group: Opened) -> None:
        fleet, role, session = self.settings.fleet, self.source.role, self.store.session
        loads, tables = [arrival.load for arrival, _ in group], [table for _, table in group]
        table, first_copy = tables[0], loads[0].copy_id
        values = {"copy_id": f"{first_copy} + file_index"} | fields(table, self.source, fleet)
        is_long = role == "readouts" and bool(fleet.signal)
        with reading(session, tables) as rows:
            if is_long:
                signals = land_long_form(self.store, table, rows, values, fleet)
            else:
                wanted = {name: kind for name, kind in self._wanted().items() if table.has(name)}
                for name, cell in self.store.make_room(role, wanted).items():
                    values[cell] = table.number(name) if wanted[name] else table.value(name)
                self.store.insert(role, values, rows)
            if role == "readouts" and fleet.attributes:
                self._insert_attributes(table, rows, values)

        counts = self.store.row_counts(role, first_copy or 0)
        for load in loads:
            load.row_count = counts.get(load.copy_id, 0)
            load.is_calendar = load.is_calendar if load.row_count else None
            if is_long:
                load.columns = json.dumps(dict.fromkeys(signals.get(load.copy_id, []), True))
            elif role in ("readouts", "attributes", "snapshots"):
                keys = [] if role == "snapshots" else fleet.key_columns
                known = [*keys, *self.expected, *self._may_be_absent]
                ignored = dict.fromkeys(
                    other_columns(fleet.ignore, self.expected), role == "readouts"
                )
                columns = self.expected | (ignored if keys else {})
                missing = [name for name in self._wanted() if not table.has(name)]
                load.columns = json.dumps({n: k for n, k in columns.items() if table.has(n)})
                load.missing_columns = (
                    ", ".join(other_columns(missing, self._may_be_absent)) or None
                )
                load.unknown_columns = ", ".join(other_columns(table.names, known)) or None

    def _wanted(self) -> dict[str, bool]:
        if self.source.role == "snapshots":
            snapshots = self.settings.snapshots
            numbers = other_columns(self.expected, [*self._may_be_absent, *snapshots.codes])
            return {name: self.expected[name] and name in numbers for name in self.expected}
        return {n: self.expected[n] for n in other_columns(self.expected, self._may_be_absent)}

    @property
    def _may_be_absent(self) -> list[str]:
        fleet, snapshots = self.settings.fleet, self.settings.snapshots
        if self.source.role == "snapshots":
            return [*snapshots.targets, *snapshots.ignore]
        return [*fleet.non_inputs, *(fleet.attributes if self.source.role == "readouts" else [])]

    def _insert_attributes(self, table: Table, rows: str, values: dict[str, str]) -> None:
        """An asset's latest values of the attributes that stand among the readouts."""
        names, time = self.settings.fleet.attributes, values["readout_time"]
        latest = {key: values[key] for key in ("copy_id", "asset_id")} | {"as_of": f"max({time})"}
        for name, cell in self.store.make_room("attributes", dict.fromkeys(names, False)).items():
            table.require(name, "fleet.attributes")
            latest[cell] = f"arg_max({table.value(name)}, ({time}, {table.value(name)}))"
        self.store.insert("attributes", latest, f"{rows} group by 1, 2")
