"""Digests of the code and the expectations, and of all that a run would look at."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from wearhouse.checks.suites import suite_files
from wearhouse.helpers.digests import digest
from wearhouse.ingest.inputs import InputFile, state_of
from wearhouse.settings.root import Settings
from wearhouse.workspace import DBT_PROJECT, PACKAGE, Workspace


def setup_digest(workspace: Workspace, settings: Settings) -> str:
    """Of all that results depend on, apart from the data."""
    return digest(
        settings.model_dump(exclude={"threads", "memory_limit", "spark"}),
        _digest_files(suite_files(workspace)),
        code_digest("."),
    )


@cache
def code_digest(*folders: str) -> str:
    """Of the Python and SQL in these folders of the package and of the dbt project."""
    paths = list(DBT_PROJECT.glob("macros/*.sql"))
    for name in folders:
        found = [
            root / name for root in (PACKAGE, DBT_PROJECT / "models") if (root / name).is_dir()
        ]
        if not found:
            raise FileNotFoundError(f"A cache key depends on the folder {name}, which is gone.")
        paths += [path for folder in found for path in folder.rglob("*")]
    return _digest_files(sorted(path for path in paths if path.suffix in (".py", ".sql")))


@cache
def package_digest() -> str:
    return _digest_files(sorted(PACKAGE.rglob("*.py")))


def is_up_to_date(workspace: Workspace, settings: Settings, files: list[InputFile]) -> bool:
    """Whether the published results came from just these files, as they are now."""
    with suppress(OSError):
        return _receipt_file(workspace).read_text() == _receipt(workspace, settings, files)
    return False


def keep_receipt(workspace: Workspace, settings: Settings, files: list[InputFile]) -> None:
    _receipt_file(workspace).write_text(_receipt(workspace, settings, files))


def drop_receipt(workspace: Workspace) -> None:
    _receipt_file(workspace).unlink(missing_ok=True)


def _receipt_file(workspace: Workspace) -> Path:
    return workspace.private / "receipt"


def _receipt(workspace: Workspace, settings: Settings, files: list[InputFile]) -> str:
    states = [(file.name, file.state) for file in files]
    # Results can hold a view on Spark's files, which a move of the workspace breaks.
    place = workspace.root.resolve().as_posix()
    return digest(setup_digest(workspace, settings), states, state_of(workspace.results), place)


def _digest_files(paths: Iterable[Path]) -> str:
    return digest([hashlib.sha256(path.read_bytes()).hexdigest() for path in paths])
