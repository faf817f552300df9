"""What the user tells `init`. Whatever is left unset is found from the data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wearhouse.settings.files import FileSettings


@dataclass(frozen=True)
class Request:
    """The arguments of `wearhouse init`."""

    data: Sequence[Path]
    asset: str | None = None
    time: str | None = None
    signal: str | None = None
    value: str | None = None
    failure: str | None = None
    """A column of the readouts, or the file of a log."""
    run_to_failure: bool = False
    repairs: Sequence[str] = ()
    replacements: Sequence[str] = ()
    component: str | None = None
    horizons: Sequence[str] = ()
    time_unit: str | None = None
    targets: Sequence[str] = ()
    ignore: Sequence[str] = ()
    files: FileSettings = field(default_factory=FileSettings)

    @property
    def names_fleet_columns(self) -> bool:
        """Whether the user gave any flag that only makes sense for a fleet."""
        return any((self.asset, self.time, self.signal, self.failure, self.run_to_failure))
