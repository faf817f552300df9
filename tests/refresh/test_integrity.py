"""No run starts on a lost or damaged warehouse, or replaces a file that Wearhouse did not write."""

import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import duckdb
import pytest
from dbt_common.exceptions import DbtRuntimeError

from commands import in_process
from refresh.landing import as_if_refreshed, folder_workspace
from wearhouse.errors import WearhouseError
from wearhouse.pipeline.lock import lock_of, require_intact_if_free
from wearhouse.pipeline.plugin import ready
from wearhouse.report.ownership import require_own_report
from wearhouse.workspace import Workspace
from workspaces import published

RUNS = [["build"], ["refresh"], ["compare"], ["replay", "--from", "9"], ["rollback"], ["status"]]
BLOCK = 2**18
WRITER = """
import os, sys, duckdb
session = duckdb.connect(sys.argv[1])
session.execute("create table small as select 1")
session.execute("create table big as select random() from range(400000)")
print(flush=True)
sys.stdin.read()
os._exit(1)
"""


def files_of(workspace):
    return {path: path.stat().st_mtime_ns for path in workspace.root.rglob("*.duckdb*")}


def make_empty_database(workspace):
    workspace.warehouse.unlink()
    duckdb.connect(workspace.warehouse).close()


def cut(workspace, size):
    os.truncate(workspace.warehouse, size)


def write_own_database(path):
    path.unlink(missing_ok=True)
    with duckdb.connect(path) as session:
        session.execute("create table runs as select 1 as run_id")


@pytest.mark.parametrize(
    "damage",
    [
        lambda workspace: workspace.warehouse.unlink(),
        lambda workspace: shutil.rmtree(workspace.private),
        lambda workspace: workspace.warehouse.write_bytes(b"garbage" * 9999),
        make_empty_database,
        lambda workspace: cut(workspace, 0),
        lambda workspace: cut(workspace, 20 * BLOCK),
    ],
    ids=["deleted", "folder deleted", "garbage", "no tables", "empty", "cut"],
)
def test_every_run_stops_at_a_lost_warehouse(workspace, damage):
    as_if_refreshed(workspace)
    damage(workspace)
    before, had_folder = files_of(workspace), workspace.private.exists()
    for command, *options in [*RUNS, ["withdraw", "1"]]:
        code, output = in_process(command, workspace.root, *options)
        assert (code, "from a backup" in output, "last copy" in output) == (1, True, True), output
    with pytest.raises(DbtRuntimeError, match="from a backup"):
        ready(workspace)
    assert (files_of(workspace), workspace.private.exists()) == (before, had_folder)
    assert not lock_of(workspace).is_locked


def test_moving_both_away_starts_again(workspace, tmp_path):
    for path in (workspace.private, workspace.results):
        path.rename(tmp_path / path.name)
    assert "published nothing yet" in in_process("status", workspace.root)[1]


@pytest.mark.parametrize("key", ["", "primary key"])
def test_a_trimmed_file_is_whole_until_a_byte_more_goes(tmp_path, key):
    workspace = folder_workspace(tmp_path)
    workspace.private.mkdir()
    for statement in (
        "create table kept as select random() from range(100000)",
        f"create table last (name varchar {key}); insert into last select * from range(130)",
        "create table dropped as select random() from range(900000)",
        "drop table dropped",
        "create table more as select 1",
    ):
        with duckdb.connect(workspace.warehouse) as session:
            session.execute(statement)
    with duckdb.connect(workspace.warehouse, read_only=True) as session:
        ((counted,),) = session.sql("select total_blocks from pragma_database_size()").fetchall()
    assert workspace.warehouse.stat().st_size < counted * BLOCK
    require_intact_if_free(workspace)
    cut(workspace, workspace.warehouse.stat().st_size - 1)
    with pytest.raises(WearhouseError, match="from a backup"):
        require_intact_if_free(workspace)


def test_a_warehouse_in_use_or_left_by_a_kill_is_whole(workspace):
    line = [sys.executable, "-c", WRITER, workspace.warehouse]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        code, output = in_process("status", workspace.root)
        assert (code, "A run is at work" in output) == (0, True)
    assert (workspace.private / "warehouse.duckdb.wal").stat().st_size
    before = files_of(workspace)
    assert in_process("status", workspace.root)[0] == 0
    assert files_of(workspace) == before


def test_a_users_results_file_is_left_alone(workspace):
    write_own_database(workspace.results)
    before = files_of(workspace)
    for command, *options in RUNS:
        code, output = in_process(command, workspace.root, *options)
        assert (code, "Move or rename it" in output) == (1, True), output
    assert files_of(workspace) == before


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("results.duckdb", write_own_database),
        ("results.duckdb", lambda path: path.write_text("mine")),
        ("report.html", lambda path: path.write_text("<!doctype html><title>Mine</title>")),
    ],
)
def test_the_demo_refuses_before_it_writes_anything(tmp_path, name, write):
    write(tmp_path / name)
    code, output = in_process("demo", tmp_path)
    assert (code, name in output) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_users_page_is_replaced_only_by_force(demo, tmp_path):
    workspace = Workspace(tmp_path)
    shutil.copyfile(demo.results, workspace.results)
    workspace.report.write_text("mine")
    assert "--force" in in_process("report", tmp_path)[1]
    assert workspace.report.read_text() == "mine"
    assert in_process("report", tmp_path, "--force")[0] == 0
    require_own_report(workspace.report)


def test_our_damaged_results_heal(workspace):
    work_list = published(workspace, "work_list")
    os.truncate(workspace.results, 5000)
    assert in_process("refresh", workspace.root)[0] == 0
    assert published(workspace, "work_list").equals(work_list)


@pytest.mark.parametrize("commit", ["b078f87", "440ee01"])
def test_released_results_are_known_for_ours(commit, tmp_path):
    with tarfile.open(Path(__file__).with_name("released") / f"{commit}.tar.xz") as packed:
        packed.extractall(tmp_path, filter="data")
    workspace = Workspace(tmp_path)
    assert "The feed has stopped" in in_process("status", tmp_path)[1]
    workspace.warehouse.unlink()
    with pytest.raises(WearhouseError, match="is missing"):
        require_intact_if_free(workspace)


def test_released_reports_are_known_for_ours(tmp_path):
    (tmp_path / "report.html").write_text(
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; script-src '
        "'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action "
        '\'none\'">\n<link rel="icon" href="data:,">\n<title>plant: maintenance report</title>\n'
    )
    require_own_report(tmp_path / "report.html")
