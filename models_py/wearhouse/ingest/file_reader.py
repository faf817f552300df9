"""Read opened files into a store. Their rows count only once the ledger lists them."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from wearhouse.errors import WearhouseError
from wearhouse.helpers.tables import transaction
from wearhouse.ingest.arrivals import Arrival
from wearhouse.ingest.columns import other_columns
from wearhouse.ingest.daylight_saving import separate_repeated_hour
from wearhouse.ingest.fields import fields
from wearhouse.ingest.formats.table import Table, reading
from wearhouse.ingest.inputs import Source
from wearhouse.ingest.ledger import Load
from wearhouse.ingest.long_form import land_long_form
from wearhouse.ingest.store import Store
from wearhouse.settings.root import Settings

Opened = list[tuple[Arrival, Table]]
"""Files of one layout, whose loads have consecutive copy numbers."""
_STRETCHES = """(
    with readouts as (
        select copy_id, asset_id, readout_time, max(columns('^cell_'))
        from (select {columns} from {rows}) group by copy_id, asset_id, readout_time
    ),
    numbered as (
        select *, row_number() over (partition by copy_id, asset_id order by readout_time)
            - row_number() over (partition by copy_id, asset_id, {cells} order by readout_time)
            as stretch
        from readouts
    )
    select copy_id, asset_id, min(readout_time) as as_of, max(readout_time) as until, {cells}
    from numbered group by copy_id, asset_id, stretch, {cells} order by all
)"""


@dataclass(frozen=True)
class FileReader:
    """Inserts the rows of one setting's files into a store."""

    settings: Settings
    source: Source
    expected: dict[str, bool]
    """The columns that they should have, and whether each holds numbers."""

    def read(self, store: Store, group: Opened) -> None:
        """Store a group of files, and note each load's counts and columns, or reject it."""
        try:
            self._insert_quickly(store, group)
        except WearhouseError as error:
            if len(group) == 1:
                group[0][0].reject(error)
            else:
                self.read(store, group[: len(group) // 2])
                self.read(store, group[len(group) // 2 :])

    def _insert_quickly(self, store: Store, group: Opened) -> None:
        """Try first as plain numbers, which DuckDB parses three times as fast by itself."""
        (arrival, table), others = group[0], group[1:]
        numbers = [name for name, is_number in self._wanted().items() if is_number]
        if numbers and not self.settings.fleet.signal:
            with suppress(WearhouseError), transaction(store.session):
                return self._insert(store, [(arrival, table.assuming_numbers(numbers)), *others])
        with transaction(store.session):
            return self._insert(store, group)

    def _insert(self, store: Store, group: Opened) -> None:
        fleet, role = self.settings.fleet, self.source.role
        loads, tables = [arrival.load for arrival, _ in group], [table for _, table in group]
        table, first_copy = tables[0], loads[0].copy_id
        values = {"copy_id": f"{first_copy} + file_index"} | fields(table, self.source, fleet)
        is_long = role == "readouts" and bool(fleet.signal)
        zone = self.settings.files.time_zone if loads[0].is_calendar else "UTC"
        separate_hours = partial(separate_repeated_hour, store.session, first_copy or 0, zone)
        with reading(tables) as rows:
            if is_long:
                signals = land_long_form(store, table, rows, values, fleet, separate_hours)
            else:
                store.insert(role, values | self._cells(store, table), rows)
                if role == "readouts":
                    separate_hours("store.readouts", "asset_id")
            if role == "readouts" and fleet.attributes:
                self._insert_attributes(store, table, rows, values)

        counts = store.row_counts(role, first_copy or 0)
        for load in loads:
            load.row_count = counts.get(load.copy_id, 0)
            load.is_calendar = load.is_calendar if load.row_count else None
            if is_long:
                load.columns = json.dumps(dict.fromkeys(signals.get(load.copy_id, []), True))
            elif role in ("readouts", "attributes", "snapshots"):
                self._note_columns(load, table)

    def _cells(self, store: Store, table: Table) -> dict[str, str]:
        """SQL for each of the store's cells that the table fills."""
        wanted = {name: kind for name, kind in self._wanted().items() if table.has(name)}
        return {
            cell: table.number(name) if wanted[name] else table.value(name)
            for name, cell in store.make_room(self.source.role, wanted).items()
        }

    def _note_columns(self, load: Load, table: Table) -> None:
        fleet, role = self.settings.fleet, self.source.role
        keys = [] if role == "snapshots" else fleet.key_columns
        known = [*keys, *self.expected, *self._may_be_absent]
        ignored = dict.fromkeys(other_columns(fleet.ignore, self.expected), role == "readouts")
        columns = self.expected | (ignored if keys else {})
        missing = [name for name in self._wanted() if not table.has(name)]
        load.columns = json.dumps({name: kind for name, kind in columns.items() if table.has(name)})
        load.missing_columns = ", ".join(other_columns(missing, self._may_be_absent)) or None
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

    def _insert_attributes(
        self, store: Store, table: Table, rows: str, values: dict[str, str]
    ) -> None:
        """Store the attributes among the readouts, once for each stretch of the same values."""
        names = self.settings.fleet.attributes
        cells = store.make_room("attributes", dict.fromkeys(names, False))
        for name in names:
            table.require(name, "fleet.attributes")
        read = {key: values[key] for key in ("copy_id", "asset_id", "readout_time")}
        read |= {cell: table.value(name) for name, cell in cells.items()}
        stretches = _STRETCHES.format(
            columns=", ".join(f"{sql} as {name}" for name, sql in read.items()),
            rows=rows,
            cells=", ".join(cells.values()),
        )
        columns = ("copy_id", "asset_id", "as_of", "until", *cells.values())
        store.insert("attributes", {name: name for name in columns}, stretches)
