"""Tell a delivery of data from the other files in a folder, by its columns."""

from contextlib import suppress
from dataclasses import replace

from wearhouse.errors import WearhouseError
from wearhouse.ingest.fields import open_file, time_column
from wearhouse.ingest.formats.opening import parts_of
from wearhouse.ingest.inputs import InputFile, patterns_of
from wearhouse.settings.root import Settings

_ROLES = ("readouts", "outcomes", "events", "snapshots")


def looks_like_a_delivery(file: InputFile, settings: Settings) -> bool:
    """Return whether a file, or a sheet or table in it, has the key columns of an input."""
    sources = {source.role: source for source in patterns_of(settings) if source.role in _ROLES}
    with suppress(WearhouseError, OSError):
        return any(
            _has_key_columns(replace(file, source=source, part=part or None), settings)
            for part in parts_of(file.path) or [""]
            for source in sources.values()
        )
    return False


def _has_key_columns(file: InputFile, settings: Settings) -> bool:
    try:
        table = open_file(file, settings, [])
        time = time_column(table, file.source.role, settings.fleet)
    except WearhouseError:
        return False
    if not time:
        return all(map(table.has, settings.snapshots.targets))
    # Under `fleet.header` any text has the columns, so the times have to be times.
    return table.holds_dates(time) or table.holds_mostly_numbers(time)
