"""Record what the published results came from, so that a refresh can tell what is left to do."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from wearhouse.helpers.digests import digest
from wearhouse.ingest.inputs import InputFile, state_of
from wearhouse.settings.root import Settings
from wearhouse.steps.cache_keys import setup_key
from wearhouse.workspace import Workspace


@dataclass(frozen=True)
class Receipt:
    """A publishing run leaves one. Any run, withdrawal or rollback that follows drops it."""

    workspace: Workspace
    setup: str
    """The key of settings, expectations and code."""

    @classmethod
    def under(cls, workspace: Workspace, settings: Settings) -> "Receipt":
        """Return the receipt that a run under these settings would leave."""
        return cls(workspace, setup_key(settings, workspace.expectations))

    def has_same_setup(self) -> bool:
        """Return whether the last run published, and did so under this setup."""
        return self._read()[:1] == [self.setup]

    def covers(self, files: list[InputFile]) -> bool:
        """Return whether the results also came from just these files, as they are now."""
        return self.workspace.results.exists() and self._read() == self._lines(files)

    def keep(self, files: list[InputFile] | None) -> None:
        """Record that the results came from this setup, and from these files if that is known."""
        _path(self.workspace).write_text(
            "\n".join([self.setup] if files is None else self._lines(files))
        )

    def _lines(self, files: list[InputFile]) -> list[str]:
        states = [(file.name, file.state) for file in files]
        # Results can hold a view on Spark's files, which a move of the workspace breaks.
        place = self.workspace.root.resolve().as_posix()
        return [self.setup, digest(states, state_of(self.workspace.results), place)]

    def _read(self) -> list[str]:
        with suppress(OSError):
            return _path(self.workspace).read_text().split()
        return []


def is_up_to_date(workspace: Workspace, settings: Settings, files: list[InputFile]) -> bool:
    """Return whether the published results came from just these files and settings."""
    return Receipt.under(workspace, settings).covers(files)


def drop_receipt(workspace: Workspace) -> None:
    """Make the next refresh a whole run."""
    _path(workspace).unlink(missing_ok=True)


def _path(workspace: Workspace) -> Path:
    return workspace.private / "receipt"
