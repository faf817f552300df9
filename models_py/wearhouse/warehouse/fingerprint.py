"""One digest of all that results depend on: files, settings, expectations and code."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from wearhouse.checks.suites import suite_files
from wearhouse.digests import digest
from wearhouse.loading.inputs import input_files
from wearhouse.settings.root import Settings
from wearhouse.workspace import DBT_PROJECT, PACKAGE, Workspace


def inputs_digest(workspace: Workspace, settings: Settings) -> str:
    """Of the input files' content, and of the code that works on them."""
    files = [file.path for file in input_files(workspace, settings)]
    return digest(_digest_files(files), _code_digest())


def fingerprint(workspace: Workspace, settings: Settings, inputs: str) -> str:
    described = settings.model_dump(exclude={"threads", "memory_limit"})
    return digest(inputs, described, _digest_files(suite_files(workspace)))


@cache
def _code_digest() -> str:
    queries = [*DBT_PROJECT.glob("models/**/*.sql"), *DBT_PROJECT.glob("macros/**/*.sql")]
    return _digest_files(sorted(PACKAGE.rglob("*.py")) + sorted(queries))


def _digest_files(paths: list[Path]) -> str:
    def digest_file(path: Path) -> str:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    with ThreadPoolExecutor() as pool:
        return digest(*pool.map(digest_file, paths))
