"""Find and read the suites: the built-in ones, then the workspace's own."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wearhouse.errors import WearhouseError
from wearhouse.settings.reading import read_yaml
from wearhouse.workspace import BUILT_IN_EXPECTATIONS


@dataclass(frozen=True)
class Suite:
    """The expectations that one file has of one table."""

    path: Path
    table: str
    expectations: list[dict[str, Any]]


def suite_files(own: Path | None) -> list[Path]:
    """Return the built-in suites' files, and those in the user's own folder."""
    return [
        path
        for folder in filter(None, (BUILT_IN_EXPECTATIONS, own))
        for path in sorted(folder.glob("*"))
        if path.suffix.lower() in {".yml", ".yaml", ".json"}
    ]


def read_suites(own: Path | None) -> list[Suite]:
    """Read every suite. Each file checks the table that it is named after."""
    files = suite_files(own)
    tables = sorted(path.stem for path in files if path.parent == BUILT_IN_EXPECTATIONS)
    suites = []
    for path in files:
        if path.stem.lower() not in tables:
            raise WearhouseError(
                f"{path}: name the file after the table to check, one of {', '.join(tables)}."
            )
        document = read_yaml(path)
        expectations = document.get("expectations") if isinstance(document, dict) else None
        if not isinstance(expectations, list) or not all(
            isinstance(entry, dict) and "type" in entry for entry in expectations
        ):
            raise WearhouseError(
                f"{path} should hold `expectations:`, a list of entries with `type` and `kwargs`."
            )
        suites.append(Suite(path, path.stem.lower(), expectations))
    return suites
