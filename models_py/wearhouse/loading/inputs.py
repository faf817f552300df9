"""The input files that the settings name."""

from dataclasses import dataclass
from pathlib import Path

from wearhouse.errors import WearhouseError
from wearhouse.settings.root import Settings
from wearhouse.workspace import Workspace

_ROLES = ("readouts", "outcomes", "labels", "remaining_life", "attributes")


@dataclass(frozen=True)
class InputFile:
    name: str
    """As the settings spell it."""
    path: Path
    split: str | None
    role: str


def input_files(workspace: Workspace, settings: Settings) -> list[InputFile]:
    return fleet_files(workspace, settings) + snapshot_files(workspace, settings)


def fleet_files(workspace: Workspace, settings: Settings) -> list[InputFile]:
    files = []
    for split, section in settings.fleet.splits.items():
        for role in _ROLES:
            names = getattr(section, role, None) or []
            for name in names if isinstance(names, list) else [names]:
                path = _existing(workspace, name, f"fleet.{split}.{role}")
                files.append(InputFile(name, path, split, role))
    return files


def snapshot_files(workspace: Workspace, settings: Settings) -> list[InputFile]:
    return [
        InputFile(name, _existing(workspace, name, "snapshots.files"), None, "snapshots")
        for name in settings.snapshots.files
    ]


def _existing(workspace: Workspace, name: str, setting: str) -> Path:
    path = workspace.input_file(name)
    if not path.is_file():
        raise WearhouseError(
            f"{workspace.settings_file}: {setting} names {path}, which is not a file. Correct "
            "the path; a relative one starts from the workspace."
        )
    return path
