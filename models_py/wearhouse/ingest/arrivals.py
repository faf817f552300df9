"""Compare the ledger with the files that are there: which are new, moved, rewritten or gone."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from wearhouse.ingest.inputs import InputFile, Source, is_covered
from wearhouse.ingest.ledger import Load, in_use

Key = tuple[Source, str]
# Their rows have no ids, so nothing tells which of them a rewrite corrects.
_REPLACED_WHOLE = ("snapshots", "remaining_life")


@dataclass(frozen=True)
class Arrival:
    """A file to read, and the row that it will have in the ledger."""

    file: InputFile
    load: Load

    def reject(self, error: Exception) -> None:
        """Mark the load as rejected. The reason names the file as the settings do."""
        name = self.file.name.removesuffix(f"#{self.file.part}")
        self.load.reject(str(error).replace(str(self.file.path), name))


@dataclass(frozen=True)
class Listing:
    """The input files that are there now, with the digests of their contents."""

    patterns: dict[Source, list[str]]
    files: list[InputFile]
    contents: dict[InputFile, str]
    """Each file's digest. Files that are still being written are left out."""


def follow_files(ledger: list[Load], listing: Listing, seen_before: dict[str, str]) -> None:
    """Update where each load's file is now. `seen_before` has the last digests, by name."""
    by_name = {(file.source, file.name): listing.contents.get(file) for file in listing.files}
    by_content: dict[Key, list[str]] = {}
    for file, content in listing.contents.items():
        by_content.setdefault((file.source, content), []).append(file.name)
    uncovered: list[Load] = []
    for load in ledger:
        is_covered_still = is_covered(load.file, listing.patterns.get(load.source, []))
        if load.status == "replaced":
            uncovered += [load] * (load.counts and not is_covered_still)
            continue
        copies, place = by_content.get((load.source, load.content), []), (load.source, load.file)
        was_moved = any(seen_before.get(name) != load.content for name in copies)
        if load.file in copies:
            load.is_present = True
        elif copies and (
            not is_covered_still or (load.is_present and (place in by_name or was_moved))
        ):
            load.file, load.is_present = copies[-1], True
        elif place not in by_name or load.status not in ("loaded", "unlisted"):
            load.is_present = load.is_present and not is_covered_still and load.status != "rejected"
        if load.status in ("loaded", "unlisted") and (is_covered_still or copies):
            load.status = "loaded"
        elif load.status == "loaded":
            uncovered.append(load)
    # An archived load goes where the others of its setting go, as when their folder has moved.
    leaving = {load.load_id for load in uncovered}
    staying = {x.source for x in in_use(ledger) if x.is_present and x.load_id not in leaving}
    unnamed = {(load.source, load.file) for load in uncovered if load.is_present}
    for load in uncovered:
        if (load.source, load.file) in unnamed or load.source not in staying:
            load.status = "unlisted"


def find_arrivals(
    ledger: list[Load], listing: Listing, source: Source, read_as: str, retry_key: str | None
) -> list[Arrival]:
    """Return a setting's files to read: new ones, and those whose settings have changed.

    A rejected one is tried again unless it was rejected under `retry_key`.
    """
    known = {(load.source, load.content): load for load in ledger if load.status != "replaced"}
    now, arrivals = datetime.now(UTC), {}
    next_id = max((load.load_id for load in ledger), default=0) + 1
    for file, content in listing.contents.items():
        key = file.source, content
        load = known.get(key)
        is_known = key in arrivals or (load and not _is_due(load, read_as, retry_key))
        if file.source != source or is_known:
            continue
        fresh = Load(next_id, file.name, source.split, source.role, content, now)
        if load:
            since = now if load.status == "rejected" else load.loaded_at
            fresh = replace(fresh, load_id=load.load_id, loaded_at=since)
        next_id += not load
        arrivals[key] = Arrival(file, replace(fresh, read_as=read_as))
    return list(arrivals.values())


def with_arrivals(ledger: list[Load], arrivals: list[Arrival], listing: Listing) -> list[Load]:
    """Return the ledger with these arrivals in it. A rejected file replaces nothing."""
    loads = {load.load_id: load for load in ledger}
    for arrival in arrivals:
        before = loads.get(arrival.load.load_id)
        if arrival.load.status == "loaded" or not before or before.status == "rejected":
            loads[arrival.load.load_id] = arrival.load
    latest = {(x.source, x.file): x for x in loads.values() if x.counts}
    holding = {(file.source, file.name): content for file, content in listing.contents.items()}
    for load in [load for load in loads.values() if load.counts]:
        place = load.source, load.file
        loads[load.load_id] = _as_version(load, latest[place], holding.get(place))
    return [load for _, load in sorted(loads.items())]


def _as_version(load: Load, latest: Load, content_now: str | None) -> Load:
    """The load with its status, given the latest load of its file and what that holds now."""
    if load is latest or (load.status, load.content) == ("loaded", content_now):
        return load if load.status == "loaded" else replace(load, status="loaded")
    is_whole = load.role in _REPLACED_WHOLE
    if is_whole and not load.is_present:
        return load
    successor = latest.load_id if is_whole else None
    return replace(load, status="replaced", is_present=False, replaced_by=successor)


def _is_due(load: Load, read_as: str, retry_key: str | None) -> bool:
    if load.status == "rejected":
        return load.read_as != retry_key
    return load.status != "withdrawn" and load.read_as != read_as
