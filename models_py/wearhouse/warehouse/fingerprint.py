"""Digests of what results depend on: files, settings, expectations and code."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from wearhouse.checks.suites import suite_files
from wearhouse.digests import digest
from wearhouse.loading.inputs import InputFile, input_files
from wearhouse.settings.root import Settings
from wearhouse.workspace import DBT_PROJECT, PACKAGE, Workspace


def fingerprint(workspace: Workspace, settings: Settings) -> str:
    return digest(
        inputs_digest(input_files(workspace, settings)),
        settings.model_dump(exclude={"threads", "memory_limit"}),
        _digest_files(suite_files(workspace)),
    )


def inputs_digest(files: list[InputFile]) -> str:
    """Of the files' content, and of the code that works on them."""
    return digest(_digest_files([file.path for file in files]), _code_digest())


@cache
def _code_digest() -> str:
    queries = [*DBT_PROJECT.glob("models/**/*.sql"), *DBT_PROJECT.glob("macros/**/*.sql")]
    return _digest_files(sorted(PACKAGE.rglob("*.py")) + sorted(queries))


def _digest_files(paths: list[Path]) -> str:
    versions = [(s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in map(Path.stat, paths)]
    with ThreadPoolExecutor() as pool:
        return digest(*pool.map(_digest_file, paths, versions))


@cache
def _digest_file(path: Path, _version: tuple[int, int, int]) -> str:
    """A run asks several times; it reads a file again only if that has been touched."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
