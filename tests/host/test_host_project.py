"""The manual's host project, run by the `dbt` command on a simulated plant."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd
import pytest
import yaml
from pandas.testing import assert_frame_equal

from advice.plant import CUT, DAY, plant_files
from refresh.landing import land
from wearhouse.errors import WearhouseError
from wearhouse.ingest.relations import host_settings
from wearhouse.pipeline.running import build, refresh
from wearhouse.workspace import DBT_PROJECT, Workspace
from workspaces import published

PAGE = Path(__file__).parents[2] / "docs" / "dbt-package.md"
FILES = dict(re.findall(r"(?s)```\w+ title=(\S+)\n(.*?)```", PAGE.read_text()))
PROFILE = {"plant": {"outputs": {"default": {"type": "duckdb", "path": "plant.db", "threads": 4}}}}
# The host has models that are named like Wearhouse's.
MODELS = {
    "readouts": "from historian",
    "repairs": "from work_done",
    "settings": "select 'the host' as owner",
}
NAMING = """
{% macro generate_schema_name(name, node) %}{{ name or target.schema }}{% endmacro %}
"""
SAME = ["work_list", "asset_reasons", "forward_test", "readouts"]


def dbt(project, *arguments, fails=False):
    command = [Path(sys.executable).with_name("dbt"), "--no-use-colors", *arguments]
    run = subprocess.run(command, cwd=project, capture_output=True, text=True)
    assert run.returncode == int(fails), run.stdout + run.stderr
    return run.stdout


def query(project, text):
    with duckdb.connect(project / "plant.db", read_only=True) as session:
        return session.sql(text).df()


def store(project, **tables):
    with duckdb.connect(project / "plant.db") as session:
        for name, rows in tables.items():
            session.register("given", rows)
            session.execute(f"create or replace table {name} as from given")


def assert_same_results(project, workspace):
    for table in SAME:
        ours = query(project, f"from main_wearhouse.{table} order by all")
        theirs = published(workspace, table)
        assert len(theirs)
        assert_frame_equal(ours[list(theirs)], theirs, obj=table)


@pytest.fixture(scope="module")
def plant(tmp_path_factory):
    readouts, log = plant_files(tmp_path_factory.mktemp("plant"))
    readouts = readouts.rename(columns={"timestamp": "read_at", "running_hours": "hours"})
    repairs = log.query("kind == 'Breakdown' and timestamp <= @CUT").drop(columns="kind")
    return readouts.drop(columns=["site", "model"]), repairs.set_axis(
        ["pump", "repaired_at"], axis=1
    )


@pytest.fixture(scope="module")
def first_build(tmp_path_factory, plant):
    project = tmp_path_factory.mktemp("host")
    (project / "models").mkdir()
    for name, text in (FILES | {f"models/{n}.sql": text for n, text in MODELS.items()}).items():
        (project / name).write_text(text.replace("../wearhouse/dbt_project", str(DBT_PROJECT)))
    (project / "macros").mkdir()
    (project / "macros" / "naming.sql").write_text(NAMING)
    (project / "profiles.yml").write_text(yaml.safe_dump(PROFILE))
    store(project, historian=plant[0].query("read_at <= @CUT"), work_done=plant[1])
    dbt(project, "deps")
    assert "WARNING" not in dbt(project, "build")
    return project


@pytest.fixture
def project(first_build, tmp_path):
    return shutil.copytree(first_build, tmp_path / "host", symlinks=True)


def test_a_host_gets_what_a_workspace_gets_and_then_only_works_on_new_rows(
    project, plant, tmp_path
):
    readouts, repairs = plant
    settings = yaml.safe_load(FILES["dbt_project.yml"])["vars"]["wearhouse_settings"]
    settings["fleet"]["train"] = {"readouts": "readouts*.csv", "events": "repairs.csv"}
    workspace = Workspace(tmp_path)
    workspace.settings_file.write_text(yaml.safe_dump(settings))
    earlier = readouts.query("read_at <= @CUT")
    land(workspace, "readouts.csv", earlier)
    land(workspace, "repairs.csv", repairs)
    build(workspace)

    assert_same_results(project, workspace)
    due = published(workspace, "select asset_id from work_list where is_due order by 1")
    assert list(query(project, "from work_orders order by 1")["pump"]) == list(due["asset_id"])
    assert len(due)

    later = readouts[(readouts["read_at"] == CUT + DAY) & (readouts["pump"] > "0097")]
    repairs = pd.concat([repairs, repairs.head(1).assign(pump="stranger")])
    store(project, historian=pd.concat([later, earlier]), work_done=repairs)
    land(workspace, "repairs.csv", repairs)
    land(workspace, "readouts 2.csv", later)
    assert re.search("Wearhouse: .*stranger", dbt(project, "build", "--select", "+work_orders"))
    refresh(workspace)

    results = json.loads((project / "target" / "run_results.json").read_text())["results"]
    messages = {result["unique_id"].split(".")[-1]: result["message"] for result in results}
    assert messages["int_readouts_indexed"] == messages["ml_scores"] == "COMPUTED 3 of 100 assets"
    assert len(query(project, "from main_wearhouse_store.models")) == 1
    assert query(project, "from main_wearhouse.int_prediction_history")["run_id"].nunique() == 2
    assert_frame_equal(
        query(project, "from main_wearhouse.work_list order by all"),
        published(workspace, "work_list"),
    )


def test_the_package_keeps_to_its_own_schemas(first_build):
    tables = query(first_build, "select table_schema, table_name from information_schema.tables")
    own = tables.query("not table_schema.str.startswith('main_wearhouse')")
    assert set(own["table_name"]) == {"historian", "work_done", "work_orders", *MODELS}
    manifest = json.loads((first_build / "target" / "manifest.json").read_text())
    assert {node["resource_type"] for node in manifest["nodes"].values()} == {"model"}


def test_dbt_show_gives_the_rows_of_an_incremental_model(project):
    shown = dbt(project, "--quiet", "show", "--select", "int_readouts_indexed", "--output", "json")
    assert len(json.loads(shown)["show"]) == 5


def test_bad_rows_and_partial_runs_leave_the_work_list_alone(project, plant):
    before = query(project, "from main_wearhouse.work_list order by all")
    printed = dbt(project, "run", "--select", "ml_candidate+", fails=True)
    assert "this run leaves out" in printed

    store(project, work_done=plant[1].head(3))
    assert "wearhouse_events has 3 rows" in dbt(project, "run", fails=True)

    store(project, work_done=plant[1], historian=plant[0].drop(columns="read_at"))
    printed = dbt(project, "run", fails=True)
    assert re.search("wearhouse_readouts.*read_at", printed)
    assert_frame_equal(query(project, "from main_wearhouse.work_list order by all"), before)


@pytest.mark.parametrize(
    ("settings", "roles", "named"),
    [
        ({}, ["events"], "Set the var wearhouse_readouts"),
        ({}, ["readouts"], "the var wearhouse_events"),
        ({"fleet": {"test": {}}}, ["readouts", "events"], "cannot have fleet.test"),
        ({"fleet": {"horizon": 7}}, ["readouts", "events"], "wearhouse_settings.*horizon"),
        ("seed", ["readouts"], "key: value"),
    ],
)
def test_a_mistake_in_the_vars_is_named(settings, roles, named):
    with pytest.raises(WearhouseError, match=f"(?s){named}"):
        host_settings(settings, roles)
