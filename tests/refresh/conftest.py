import pytest

from refresh.landing import copied, folder_workspace, land
from wearhouse.pipeline.running import build
from workspaces import random_fleet


@pytest.fixture(scope="session")
def fleet():
    readouts, outcomes, _ = random_fleet(11, assets=100)
    return readouts, outcomes


@pytest.fixture(scope="session")
def first_build(fleet, tmp_path_factory):
    workspace = folder_workspace(tmp_path_factory.mktemp("first"))
    land(workspace, "readouts/first.csv", fleet[0])
    land(workspace, "repairs/first.csv", fleet[1])
    build(workspace)
    return workspace


@pytest.fixture
def workspace(first_build, tmp_path):
    return copied(first_build, tmp_path / "workspace")
