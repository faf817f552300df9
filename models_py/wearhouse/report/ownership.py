"""Tell a report that Wearhouse wrote from a user's own page of that name."""

import re
from pathlib import Path

from wearhouse.errors import WearhouseError

# How the page has begun in every release.
_START = re.compile(
    rb"\s*<!doctype html>.*content=\"default-src 'none';.*: maintenance report</title>", re.DOTALL
)
_START_BYTES = 4096


def require_own_report(path: Path) -> None:
    """Refuse a file at `path` unless it is an earlier report."""
    if not path.exists():
        return
    with path.open("rb") as file:
        if not _START.match(file.read(_START_BYTES)):
            raise WearhouseError(
                f"{path} was not written by Wearhouse, and was left alone. Move or rename it, or "
                "replace it with `wearhouse report --force`."
            )
