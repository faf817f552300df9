"""The commands, run as a user runs them."""

import json
import os
import subprocess
import sys
from pathlib import Path

from commands import wearhouse
from wearhouse.pipeline.running import build
from wearhouse.workspace import DBT_PROJECT, Workspace
from workspaces import SHARED, needs_shared_data, published


def deployed_cost(workspace):
    query = "select total_cost from model_costs where is_deployed and split = 'test'"
    return published(workspace, query)["total_cost"].item()


def test_the_demo_prints_a_work_list_that_beats_the_constant_policies(demo):
    workspace, printed = demo, (demo.root.parent / "printed.txt").read_text(encoding="utf-8")
    assert "report.html" in printed
    assert "Simulated data" in (demo.root / "report.html").read_text(encoding="utf-8")
    first = published(workspace, "from work_list where priority = 1")["asset_id"].item()
    assert "simulated" in printed
    assert ["1", first] in [line.split()[:2] for line in printed.splitlines()]
    constant = published(
        workspace, "from model_costs where model like 'always%' and split = 'test'"
    )
    assert deployed_cost(workspace) < constant["total_cost"].min() / 2


def test_plain_dbt_builds_with_unit_tests_and_documents(demo_copy, tmp_path):
    workspace = demo_copy
    before = published(workspace, "work_list")
    for command in (["build", "--vars", "{wearhouse_test_grains: true}"], ["docs", "generate"]):
        run = subprocess.run(
            [Path(sys.executable).with_name("dbt"), *command],
            cwd=DBT_PROJECT,
            env=os.environ
            | {
                "WEARHOUSE_WORKSPACE": str(workspace.root),
                "DBT_TARGET_PATH": str(tmp_path),
                "DBT_LOG_PATH": str(tmp_path),
            },
            capture_output=True,
            text=True,
        )
        assert run.returncode == 0, run.stdout
    assert published(workspace, "work_list").equals(before)

    manifest = json.loads((tmp_path / "manifest.json").read_text(encoding="utf-8"))
    lineage = ancestors(manifest["parent_map"], "model.wearhouse.published")
    columns = published(workspace, "from duckdb_columns() where not internal")
    for table, own in columns.groupby("table_name"):
        model = manifest["nodes"][f"model.wearhouse.{table}"]
        described = {name for name, column in model["columns"].items() if column["description"]}
        assert model["unique_id"] in lineage
        assert own["comment"].str.len().gt(0).all()
        # A user's own columns cannot be named in the project's YAML.
        assert set(own["column_name"]) <= described or "other_columns" in model["config"]["meta"]
    assert "model.wearhouse.ledger" in ancestors(
        manifest["parent_map"], "model.wearhouse.work_list"
    )


def ancestors(parents, node):
    found, waiting = set(), [node]
    while waiting:
        new = set(parents[waiting.pop()]) - found
        found |= new
        waiting += new
    return found


def test_help_imports_nothing_heavy():
    program = "import sys, wearhouse.cli.app; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"dbt", "duckdb", "jinja2", "numpy", "pandas", "pydantic", "rich"} & set(imported)


def test_explain_prints_an_assets_reasons(demo):
    root = demo.root
    first = published(demo, "from work_list where priority = 1").iloc[0]
    printed = wearhouse("explain", root, first["asset_id"])
    assert "priority 1," in printed
    assert all(reason in printed for reason in first["reasons"].split("; "))
    assert "The nearest is" in wearhouse("explain", root, f"{first['asset_id']}x", fails=True)
    assert "no asset" in wearhouse("explain", root, "x' or true --", fails=True)
    assert published(demo, "from model_costs where was_fitted_on")["split"].item() == "validation"


def test_sql_prints_tables_and_inert_csv(demo):
    root = demo.root
    assert "[bold]x" in wearhouse("sql", root, "select '[bold]x' as text")
    query = "select '=1+1' as text, -2 as number, count(*) as n from classes"
    assert wearhouse("sql", query, "--csv", cwd=root) == "text,number,n\n'=1+1,-2,5\n"
    assert "started_at" in wearhouse("sql", root, "from runs")
    assert "nothing_here" in wearhouse("sql", root, "from nothing_here", fails=True)
    assert "read-only" in wearhouse("sql", root, "drop table work_list", fails=True)


def test_a_missing_workspace_says_what_to_do(tmp_path):
    assert "wearhouse init" in wearhouse("build", tmp_path / "nowhere", fails=True)
    assert "wearhouse build" in wearhouse("sql", tmp_path, "select 1", fails=True)
    assert "wearhouse build" in wearhouse("report", tmp_path, fails=True)
    assert list(tmp_path.iterdir()) == []


@needs_shared_data
def test_a_real_fleet(tmp_path):
    wearhouse("init", tmp_path, "--data", SHARED / "turbofan" / "FD001")
    workspace = Workspace(tmp_path)
    build(workspace)
    costs = published(workspace, "from model_costs where split = 'test'").set_index("model")
    assert list(costs.loc[["always_0", "always_4"], "total_cost"]) == [8700, 943]
    assert deployed_cost(workspace) < 943 / 2
