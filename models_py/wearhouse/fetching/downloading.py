"""Bring a data set's files into a folder. A file appears there only once its checksum is right."""

import logging
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import pooch

from wearhouse.errors import WearhouseError
from wearhouse.fetching.catalogue import DataSet
from wearhouse.helpers import progress
from wearhouse.helpers.atomic_writes import draft_of

_TIMEOUT_SECONDS = 30
_MEGABYTE = 10**6
_LARGEST_MEMBER = 100 * _MEGABYTE


class _DownloadError(Exception):
    """A failed download. Its message completes a sentence that starts with the URL."""


class _Progress:
    """What pooch asks of a progress bar."""

    def __init__(self, name: str) -> None:
        self.total = 0
        self._name, self._done = name, 0

    def update(self, amount: int) -> None:
        self._done += amount
        done, total = (round(size / _MEGABYTE) for size in (self._done, self.total))
        progress.report(f"{self._name}, MB", min(done, total or done), total or done)

    def reset(self) -> None:
        self._done = 0

    def close(self) -> None:
        pass


def download(data_set: DataSet, folder: Path, mirror: str | None, force: bool) -> None:
    """Download the files that `folder` lacks, and verify them. A second try resumes."""
    wanted = [name for name in data_set.checksums if not _is_intact(folder / name, data_set)]
    for name in wanted:
        if (folder / name).exists() and not force:
            raise WearhouseError(
                f"{folder / name} is not the published file: its checksum differs. Remove it, or "
                "add --force to replace it."
            )
    folder.mkdir(parents=True, exist_ok=True)
    pooch.get_logger().setLevel(logging.WARNING)
    with TemporaryDirectory(prefix=".download-", dir=folder) as scratch:
        for name in wanted:
            url = f"{(mirror or data_set.address).rstrip('/')}/{data_set.archive or name}"
            try:
                verified = _obtain(url, Path(scratch, name), data_set)
            except _DownloadError as error:
                missing = [name for name in wanted if not _is_intact(folder / name, data_set)]
                raise WearhouseError(
                    f"{url} {error}. Get {', '.join(missing)} from {data_set.page}, put "
                    f"{'them' if missing[1:] else 'it'} unpacked in {folder}, and run this again."
                ) from None
            with draft_of(folder / name) as draft:
                verified.replace(draft)


def _obtain(url: str, path: Path, data_set: DataSet) -> Path:
    name = data_set.archive or path.name
    downloader = pooch.HTTPDownloader(_Progress(name), _MEGABYTE, timeout=_TIMEOUT_SECONDS)
    try:
        # pooch fetches an archive once, however many files are taken from it.
        saved = pooch.retrieve(url, None, name, path.parent, downloader=downloader)
    except OSError as error:
        response = getattr(error, "response", None)
        cause = error.strerror or type(error).__name__ if response is None else response.status_code
        raise _DownloadError(f"could not be downloaded ({cause})") from None
    if data_set.archive:
        _extract(Path(saved), path)
    if not _is_intact(path, data_set):
        raise _DownloadError(f"gave a {path.name} with the wrong checksum")
    return path


def _extract(archive: Path, path: Path) -> None:
    """Write the archive's member of this name to `path`, never to a path that it names."""
    try:
        with zipfile.ZipFile(archive) as files:
            members = (name for name in files.namelist() if PurePosixPath(name).name == path.name)
            with files.open(next(members, path.name)) as member:
                path.write_bytes(member.read(_LARGEST_MEMBER))
    except (KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        raise _DownloadError(f"is not a zip archive that holds {path.name}") from None


def _is_intact(path: Path, data_set: DataSet) -> bool:
    return path.is_file() and pooch.file_hash(str(path)) == data_set.checksums[path.name]
