"""Kills, a full disk, readers and rival runs, through the command line."""

import json
import resource
import subprocess
import sys
import time

import pytest
from pandas.testing import assert_frame_equal

from refresh.landing import copied, land
from wearhouse.cli.refreshing import keep_refreshing
from wearhouse.pipeline.lock import FORMAT_VERSION
from wearhouse.pipeline.running import refresh
from workspaces import published

HOLD_OPEN = """
import sys, duckdb
held = duckdb.connect(sys.argv[1], read_only=True)
print(flush=True)
sys.stdin.read()
print(held.sql("select count(*) from loads").fetchall()[0][0])
"""


def start(workspace, command, *arguments, **options):
    line = [sys.executable, "-m", "wearhouse", command, str(workspace.root), *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen(line, **pipes, **options)


def finish(run):
    output = run.communicate()[0]
    assert "Traceback" not in output
    return run.returncode, output


def land_more(workspace, fleet):
    last = fleet[0].groupby("vehicle_id").tail(1).head(30)
    land(workspace, "readouts/more.csv", last.assign(time_step=last["time_step"] + 0.1))


def test_killed_runs_and_a_full_disk_leave_whole_results_and_heal(fleet, workspace, tmp_path):
    before = workspace.results.read_bytes()
    land_more(workspace, fleet)
    undisturbed = copied(workspace, tmp_path / "undisturbed")
    refresh(undisturbed)

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20))

    code, output = finish(start(workspace, "refresh", preexec_fn=fill_the_disk))
    assert (code, "disk is full" in output) == (1, True), output
    for stage in ("Scoring", "Publishing"):
        with start(workspace, "refresh") as run:
            next(line for line in run.stdout if line.startswith(stage))
            time.sleep(0.05)
            run.kill()
        assert workspace.results.read_bytes() == before
        (workspace.root / "readouts/first.csv").unlink(missing_ok=True)
    assert finish(start(workspace, "status"))[0] == 1

    refresh(workspace)
    for table in ("work_list", "readouts", "work_list_changes", "realised_costs"):
        assert_frame_equal(published(workspace, table), published(undisturbed, table))


def test_two_refreshes_and_a_reader_do_not_disturb_each_other(fleet, workspace):
    land_more(workspace, fleet)
    land(workspace, "readouts/cut short.csv", "vehicle_id,time_step,hours,starts,heat\na001,9")
    reader = [sys.executable, "-c", HOLD_OPEN, str(workspace.results)]
    with subprocess.Popen(reader, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as analyst:
        analyst.stdout.readline()
        idle, working = sorted(map(finish, [start(workspace, "refresh") for _ in range(2)]))
        assert analyst.communicate()[0].strip() == b"2"
    assert (idle[0], working[0]) == (0, 3)
    assert "Nothing new" in idle[1]
    assert "Loaded 1 new file, with 30 rows" in working[1]
    assert "cut short.csv, line 2" in working[1]

    code, output = finish(start(workspace, "status", "--json"))
    status = json.loads(output)
    assert (code, status["is_up_to_date"], status["models"][0]["version"]) == (3, True, 1)
    assert [run["mode"] for run in status["runs"]] == ["refresh", "build"]
    assert [file["file"] for file in status["rejected_files"]] == ["readouts/cut short.csv"]


def test_watching_outlives_an_error_and_takes_in_a_later_file(fleet, workspace, capsys):
    settings = workspace.settings_file.read_text()

    def pauses():
        workspace.settings_file.write_text("fleet: [")
        yield
        yield
        workspace.settings_file.write_text(settings)
        land_more(workspace, fleet)
        yield
        yield

    with pytest.raises(StopIteration):
        keep_refreshing(workspace.root, False, pauses().__next__)
    printed = capsys.readouterr()
    assert printed.err.count("Correct the YAML") == 1
    assert printed.out.count("Loaded 1 new file") == 1


def test_a_newer_format_is_refused_untouched(workspace):
    assert (workspace.private / "format").read_text().strip() == str(FORMAT_VERSION)
    (workspace.private / "format").write_text(str(FORMAT_VERSION + 1))
    before = workspace.warehouse.read_bytes()
    for command in (["build"], ["refresh"], ["status"], ["withdraw", "1"]):
        code, output = finish(start(workspace, *command))
        assert (code, "Upgrade Wearhouse" in output) == (1, True)
    assert workspace.warehouse.read_bytes() == before
