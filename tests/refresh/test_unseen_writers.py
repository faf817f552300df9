"""A file whose writer cannot be seen has to be quiet for longer."""

import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from wearhouse.cli.terminal import working
from wearhouse.ingest import contents
from wearhouse.ingest.inputs import InputFile, Source, state_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="leases are Linux's")
NOBODY = 65534


@pytest.fixture
def path():
    """Not under pytest's folder, which other accounts cannot enter."""
    with tempfile.NamedTemporaryFile(suffix=".csv") as writer:
        os.fchmod(writer.fileno(), 0o644)
        yield Path(writer.name)


@contextmanager
def as_another_account():
    os.seteuid(NOBODY)
    try:
        yield
    finally:
        os.seteuid(0)


def look(path, monkeypatch, resumes_after=float("inf")):
    """Whether the file is taken, and the seconds waited. Its writer has it open, and has paused."""
    waits = []

    def sleep(seconds):
        waits.append(seconds)
        if seconds > resumes_after:
            monkeypatch.setattr(contents, "state_of", lambda _: "grown")

    monkeypatch.setattr(contents, "time", SimpleNamespace(time=contents.time.time, sleep=sleep))
    file = InputFile(Source("train", "readouts"), path.name, path, None, False, state_of(path))
    return bool(contents.find_contents(SimpleNamespace(map=map), [file], {})), sum(waits)


@pytest.mark.skipif(sys.platform == "linux" and os.geteuid() != 0, reason="needs root")
def test_another_accounts_writer_may_pause(path, monkeypatch, capsys):
    with working("Loading"), as_another_account():
        is_taken, waited = look(path, monkeypatch, resumes_after=10)
    assert (is_taken, waited) == (False, pytest.approx(contents.BLIND_QUIET_SECONDS, abs=5))
    assert f"to see that {path.name} is finished: it is another" in capsys.readouterr().err


def test_a_share_waits_only_for_a_recent_file(path, monkeypatch):
    monkeypatch.setattr(contents, "_is_a_share", lambda _: True)
    assert look(path, monkeypatch) == (True, pytest.approx(contents.BLIND_QUIET_SECONDS, abs=5))
    os.utime(path, (1e9, 1e9))
    assert look(path, monkeypatch) == (True, 0)


def test_our_own_writer_is_seen_without_the_long_wait(path, monkeypatch):
    is_taken, waited = look(path, monkeypatch)
    assert not is_taken
    assert waited <= contents.QUIET_SECONDS
