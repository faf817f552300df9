"""How the settings name files, so that a later export beside them is found too."""

import glob
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from wearhouse.onboarding.exports import Export, is_passed_over
from wearhouse.workspace import Workspace


class Namer:
    """Spells paths for the settings, relative to the workspace where it can."""

    def __init__(self, workspace: Workspace, data: Sequence[Path]) -> None:
        self._root = workspace.root.resolve()
        self._folders = [path.resolve() for path in data if path.is_dir()]

    def exact(self, path: Path) -> str:
        """Return the name of just this file or folder."""
        path = _located(path)
        return (
            path.relative_to(self._root) if path.is_relative_to(self._root) else path
        ).as_posix()

    def export(self, export: Export) -> list[str]:
        """Return the folders, patterns or names that cover an export's files and sheets."""
        parts = [f"{self.exact(f.table.path)}#{f.part}" for f in export.files if f.part]
        return self.open_ended(f.table.path for f in export.files if not f.part) + parts

    def open_ended(self, paths: Iterable[Path]) -> list[str]:
        """Return folders or patterns that match these files, and no other that exists today."""
        by_folder: dict[Path, list[Path]] = {}
        for path in map(_located, paths):
            by_folder.setdefault(path.parent, []).append(path)
        return [name for folder, files in by_folder.items() for name in self._within(folder, files)]

    def _within(self, folder: Path, files: list[Path]) -> list[str]:
        def is_all(found: Iterable[Path]) -> bool:
            return {path for path in found if not is_passed_over(path)} == set(files)

        is_given = any(folder.is_relative_to(given) for given in self._folders)
        if is_given and not self._root.is_relative_to(folder) and is_all(folder.iterdir()):
            return [self.exact(folder)]
        stems = [path.name.split(".")[0] for path in files]
        start = os.path.commonprefix(stems)  # noqa: RUF071 (letter by letter is meant)
        undated = re.sub(r"[-\d_ ]+$", "", start)
        suffix = re.search(r"(\.[a-zA-Z]\w*){0,2}$", files[0].name)
        for prefix in (glob.escape(undated) or "[0-9]", glob.escape(start), ""):
            pattern = f"{prefix}*{suffix[0] if suffix else ''}"
            is_too_wide = not prefix and (not is_given or pattern in ("*", "*.duckdb"))
            if not is_too_wide and is_all(folder.glob(pattern)):
                return [Path(glob.escape(self.exact(folder)), pattern).as_posix()]
        return list(map(self.exact, files))


def _located(path: Path) -> Path:
    """Resolve the folder but not the file, so that a link keeps its own name."""
    return path.parent.resolve() / path.name
