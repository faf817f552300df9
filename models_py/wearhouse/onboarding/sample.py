"""Put the simulated sample into a workspace."""

import filecmp
import shutil
from pathlib import Path

from wearhouse.errors import WearhouseError
from wearhouse.workspace import SAMPLE, Workspace


def copy_sample(workspace: Workspace) -> None:
    """Copy the sample into a workspace. Never overwrite a user's file or edited settings."""
    if holds_sample(workspace) and workspace.settings_file.exists():
        return
    copies = _copies(workspace) | {Workspace(SAMPLE).settings_file: workspace.settings_file}
    for path, copy in copies.items():
        if copy.exists() and not filecmp.cmp(path, copy):
            raise WearhouseError(
                f"{copy} is not the sample's, and was left alone. Give the demo a new folder: "
                "wearhouse demo NEW_FOLDER"
            )
    for path, copy in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)


def holds_sample(workspace: Workspace) -> bool:
    """Return whether the workspace has all of the sample's data files, unchanged."""
    copies = _copies(workspace)
    return all(copy.is_file() and filecmp.cmp(path, copy) for path, copy in copies.items())


def _copies(workspace: Workspace) -> dict[Path, Path]:
    return {path: workspace.root / path.relative_to(SAMPLE) for path in SAMPLE.glob("*/*.csv")}
