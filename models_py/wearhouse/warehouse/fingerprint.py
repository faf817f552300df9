"""One digest of all that results depend on: files, settings, expectations and code."""

import hashlib
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from wearhouse.checks.suites import suite_files
from wearhouse.loading.inputs import input_files
from wearhouse.settings.root import Settings
from wearhouse.workspace import DBT_PROJECT, PACKAGE, Workspace


def fingerprint(workspace: Workspace, settings: Settings) -> str:
    files = [file.path for file in input_files(workspace, settings)] + suite_files(workspace)
    described = settings.model_dump_json(exclude={"threads", "memory_limit"})
    return digest([_digest_files(files), described, _code_digest()])


def digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]


@cache
def _code_digest() -> str:
    queries = [*DBT_PROJECT.glob("models/**/*.sql"), *DBT_PROJECT.glob("macros/**/*.sql")]
    return _digest_files(sorted(PACKAGE.rglob("*.py")) + sorted(queries))


def _digest_files(paths: list[Path]) -> str:
    def digest_file(path: Path) -> str:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    with ThreadPoolExecutor() as pool:
        return digest(pool.map(digest_file, paths))
