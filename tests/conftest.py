"""The demo, built once for all the tests and workers of a run."""

import os
import shutil

import pytest
from filelock import FileLock

from commands import wearhouse
from wearhouse.workspace import Workspace


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """Only to be read. What the command printed is in `printed.txt` beside it."""
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "shared"
    folder, printed = shared / "demo", shared / "printed.txt"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(shared / "lock"):
        if not printed.exists():
            printed.write_text(wearhouse("demo", cwd=folder), encoding="utf-8")
    return Workspace(folder)


@pytest.fixture
def demo_copy(demo, tmp_path):
    return Workspace(shutil.copytree(demo.root, tmp_path / "demo"))
