"""What all the tests of a run share: the parsed dbt project, and the built demo."""

import os
import shutil
from unittest import mock

import pytest
from dbt.cli.main import dbtRunner
from filelock import FileLock

from commands import wearhouse
from wearhouse.workspace import Workspace


@pytest.fixture(scope="session", autouse=True)
def parse_once():
    """dbt would parse the project anew for each workspace. Commands in a subprocess still do."""
    manifests = {}

    class Runner(dbtRunner):
        def invoke(self, arguments):
            options = arguments[arguments.index("--project-dir") :]
            variables = options[options.index("--vars") + 1]
            if "spark" not in options:
                if variables not in manifests:
                    manifests[variables] = dbtRunner().invoke(["parse", *options]).result
                self.manifest = manifests[variables]
            return super().invoke(arguments)

    with mock.patch("dbt.cli.main.dbtRunner", Runner):
        yield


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
