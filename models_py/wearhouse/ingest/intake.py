"""Take in what has landed: read new files, check them, and enter the outcome in the ledger."""

import glob
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

import pyarrow as pa

from wearhouse.errors import WearhouseError
from wearhouse.helpers import progress
from wearhouse.helpers.digests import digest
from wearhouse.helpers.tables import transaction
from wearhouse.ingest.arrivals import Arrival, Listing, find_arrivals, follow_files, with_arrivals
from wearhouse.ingest.columns import require_known
from wearhouse.ingest.contents import find_contents, is_at_rest, read_seen, write_seen
from wearhouse.ingest.engine import Engine
from wearhouse.ingest.fields import reading_digest
from wearhouse.ingest.fleet_tables import expose_fleet
from wearhouse.ingest.inputs import Source, input_files, patterns_of
from wearhouse.ingest.landing import Landing
from wearhouse.ingest.ledger import Load, columns_of, in_use, read_ledger, write_ledger
from wearhouse.ingest.raw import Raw
from wearhouse.ingest.resends import drop_resent_rows
from wearhouse.ingest.rewrites import record_omissions
from wearhouse.ingest.snapshots import expose_snapshots
from wearhouse.ingest.store import Store
from wearhouse.settings.root import Settings
from wearhouse.workspace import Workspace

Check = Callable[[Raw, list[Load]], dict[int, str]]
"""From the loads that count to the faults of each."""


@dataclass
class Intake:
    """Brings the store and the ledger up to date with a workspace's files."""

    engine: Engine
    workspace: Workspace
    settings: Settings
    is_refresh: bool
    pinned: pa.Table | None
    check: Check
    setup: str = ""
    """A digest of settings, expectations and code. A change may let a rejected file in."""
    arrivals: list[Arrival] = field(init=False, default_factory=list)

    def run(self) -> list[Load]:
        """Load the new files, and return the ledger. A killed run leaves it as it was."""
        self.session = self.engine.session
        self.ledger = read_ledger(self.session)
        self.store = Store(self.session, self.workspace.spark_files)
        self.store.create()
        self.store.keep_only(load.copy_id for load in self.ledger)
        self.engine.take_over(self.store)
        files, seen = input_files(self.workspace, self.settings), read_seen(self.session)
        self.listing = Listing(
            patterns_of(self.settings), files, find_contents(self.engine, files, seen)
        )
        follow_files(self.ledger, self.listing, {name: was[1] for name, was in seen.items()})
        self._require_named_files()
        self.copy_ids = count(max((load.copy_id or 0 for load in self.ledger), default=0) + 1)
        for source in self.listing.patterns:
            self._land(source)

        while not (obstacles := self._obstacles()) and self._reject_faulty():
            pass
        if obstacles:
            raise WearhouseError("\n".join(dict.fromkeys(obstacles)))
        for arrival in self.arrivals:
            if arrival.load.status == "rejected":
                arrival.load.read_as = self.setup
        loads = self._loads()
        with transaction(self.session):
            write_ledger(self.session, loads)
            write_seen(self.session, self.listing.contents)
            self.store.keep_only(load.copy_id for load in loads)
        return loads

    def _loads(self) -> list[Load]:
        return with_arrivals(self.ledger, self.arrivals, self.listing)

    def _land(self, source: Source) -> None:
        loads, training = self._loads(), Source(source.split and "train", source.role)
        read_as = reading_digest(source, self.settings)
        if source != training:
            read_as = digest(read_as, list(columns_of(in_use(loads, training))))
        retry_key = self.setup if self.is_refresh else None
        arrivals = find_arrivals(loads, self.listing, source, read_as, retry_key)
        if not arrivals:
            return
        # A build lets rewritten files bring other columns; a refresh holds them to the old ones.
        earlier = loads if self.is_refresh else with_arrivals(loads, arrivals, self.listing)
        arriving = {arrival.load.load_id for arrival in arrivals}
        expected = columns_of(x for x in in_use(earlier, training) if x.load_id not in arriving)
        advance = progress.counter(f"Files of {source.setting}", len(arrivals))
        landing = Landing(
            self.engine, self.store, self.settings, source, expected, self.copy_ids, advance
        )
        landing.land(arrivals)
        for arrival in arrivals:
            if is_at_rest(arrival.file):
                self.arrivals.append(arrival)
            else:
                del self.listing.contents[arrival.file]
        landed = (arrival.load for arrival in self.arrivals if arrival.load.source == source)
        if new := [load for load in landed if load.copy_id]:
            stored = [load for load in self._loads() if load.source == source and load.copy_id]
            drop_resent_rows(self.store, stored, new)
            record_omissions(self.store, [load for load in stored if load.counts], new)

    def _reject_faulty(self) -> bool:
        new = {a.load.load_id: a.load for a in self.arrivals if a.load.status == "loaded"}
        loads = [load for load in self._loads() if load.counts]
        raw = Raw(self.engine, self.store, self.settings.files.missing_codes)
        raw.begin(loads, self.settings.fleet)
        expose_fleet(raw, loads, self.settings.fleet, self.pinned)
        faults = self._expose_snapshots(raw, loads, new) or self.check(raw, loads)
        for load_id in faults.keys() & new.keys():
            new[load_id].reject(faults[load_id])
        if faults.keys() & new.keys():
            return True
        self._require_ignored_columns(in_use(loads))
        return False

    def _expose_snapshots(
        self, raw: Raw, loads: list[Load], new: dict[int, Load]
    ) -> dict[int, str]:
        """Some faults show only with all rows in. They lie with the first new file to cause one."""
        snapshots = in_use(loads, Source(None, "snapshots"))
        try:
            expose_snapshots(raw, snapshots, self.settings.snapshots)
        except WearhouseError:
            tried = [load for load in snapshots if load.load_id not in new]
            suspects = [load for load in snapshots if load.load_id in new]
            if not tried:
                raise
            expose_snapshots(raw, tried, self.settings.snapshots)
            for load in suspects:
                tried.append(load)
                try:
                    expose_snapshots(raw, tried, self.settings.snapshots)
                except WearhouseError as error:
                    return {load.load_id: f"{load.file}: {error}"}
            raise
        return {}

    def _require_ignored_columns(self, loads: list[Load]) -> None:
        fleet = [load for load in loads if load.split]
        if fleet and not self.is_refresh:
            require_known(self.settings.fleet.ignore, columns_of(fleet), "fleet.ignore")

    def _require_named_files(self) -> None:
        known = {(load.source, load.file) for load in self.ledger}
        known |= {(file.source, file.name) for file in self.listing.files}
        for source, patterns in self.listing.patterns.items():
            names = [name for own, name in known if own == source]
            for pattern in patterns:
                path = self.workspace.input_file(pattern)
                is_found = path.exists() or path in map(self.workspace.input_file, names)
                if not (is_found or glob.has_magic(pattern) or (self.is_refresh and names)):
                    raise WearhouseError(
                        f"{self.workspace.settings_file}: {source.setting} names {path}, which is "
                        "not a file. Correct the path; a relative one starts from the workspace."
                    )

    def _obstacles(self) -> list[str]:
        """Why the run cannot go on without the files that were rejected or are unfinished."""
        loads = self._loads()
        were_in_use = {load.load_id for load in in_use(self.ledger)}
        reasons = [
            str(arrival.load.reason)
            for arrival in self.arrivals
            if arrival.load.status == "rejected"
            and (
                arrival.load.load_id in were_in_use
                or (arrival.file.is_named and not self.is_refresh)
            )
        ]
        for source, patterns in self.listing.patterns.items():
            if source.is_indispensable and not in_use(loads, source):
                rejected = [x for x in loads if (x.source, x.status) == (source, "rejected")]
                reasons += [str(x.reason) for x in rejected if x.is_present] or [
                    f"{source.setting} ({', '.join(patterns)}) gives no file to load: there is "
                    "none, or it is withdrawn or still being written."
                ]
        return reasons
