"""What the ledger makes of files that come and go. Real DuckDB, without the models."""

import os
import sys
import tempfile
import threading
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refresh.landing import folder_workspace, land
from refresh.scheduler import HEADER, Scheduler, rows
from wearhouse.errors import WearhouseError

BROKEN = HEADER + "a,1,many,2\n"


@pytest.fixture
def scheduler(tmp_path):
    scheduler = Scheduler(tmp_path)
    scheduler.run()
    return scheduler


STEPS = st.lists(
    st.tuples(st.sampled_from(["write", "break", "archive", "rename", "copy"]), st.integers(0, 2)),
    max_size=6,
)


@settings(derandomize=True, deadline=None, max_examples=8)
@given(STEPS)
def test_no_file_that_comes_or_goes_takes_rows_away(steps):
    with tempfile.TemporaryDirectory() as root:
        scheduler, names, brought = Scheduler(Path(root)), {}, []
        for number, (step, slot) in enumerate(steps, 1):
            path = scheduler.path(names.setdefault(slot, f"file {slot}"))
            if step == "write":
                scheduler.write(path.name, rows(number))
                brought.append(number)
            elif step == "break":
                scheduler.write(path.name, f"{BROKEN}a,{number},1,1\n")
            elif step == "archive":
                path.unlink(missing_ok=True)
            elif path.exists() and "many" not in path.read_text():
                copy = scheduler.write(f"{number}.txt", path.read_text())
                if step == "rename":
                    names[slot] = copy.name
                    path.unlink()
                else:
                    assert scheduler.run() == brought
                    copy.unlink()
            assert scheduler.run() == brought
        scheduler.run()
        assert scheduler.sql("select count(*) from store.readouts") == [(1 + len(brought),)]


def test_a_rotated_file_keeps_its_rows(scheduler):
    scheduler.write("today.csv", rows(1))
    scheduler.run()
    scheduler.path("today.csv").rename(scheduler.path("today.csv.1"))
    scheduler.write("today.csv", rows(2))
    assert scheduler.run() == [1, 2]


def test_one_bad_file_among_many_is_named_and_the_rest_load(scheduler):
    for number in range(1, 12):
        scheduler.write(f"day {number}.csv", BROKEN if number == 7 else rows(number))
    scheduler.write("other.csv", "vehicle_id,time_step,hours,starts\na,20,1,")
    scheduler.write(".hidden", BROKEN)
    scheduler.write("copying.csv.part", BROKEN)
    assert scheduler.run() == [1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 20]
    (rejected,) = [load for load in scheduler.loads if load.status == "rejected"]
    assert "day 7.csv, line 2: 'many'" in rejected.reason
    assert [load.file for load in scheduler.loads[1:4]] == [f"readouts/day {n}.csv" for n in "123"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who has a file open")
def test_a_file_that_is_open_for_writing_waits(scheduler):
    with scheduler.write("slow.csv", rows(1)).open("a") as writer:
        assert scheduler.run() == []
        writer.write("a,2,2,0\n")
    os.utime(scheduler.path("slow.csv"), (1e9, 1e9))
    assert scheduler.run() == [1, 2]


def test_a_file_that_still_grows_waits(scheduler):
    path = scheduler.path("growing.csv")
    path.write_text(rows(1))
    writer = threading.Timer(1, path.write_text, [rows(1, 2)])
    writer.start()
    assert scheduler.run() == []
    writer.join()


def test_loads_follow_the_settings_and_are_not_lost_to_them(scheduler):
    root = scheduler.workspace.root
    scheduler.write("old.csv", rows(1))
    scheduler.run()
    scheduler.path("old.csv").unlink()
    land(scheduler.workspace, "other.csv", rows(5))
    folder_workspace(root, train={"readouts": "other.csv", "outcomes": "repairs"})
    assert scheduler.run() == [5]
    assert [load.status for load in scheduler.loads] == ["unlisted", "unlisted", "loaded"]
    folder_workspace(root, ignore="starts", counters=["hours"])
    assert scheduler.run() == [1]
    folder_workspace(root)
    assert scheduler.run() == [1]
    assert scheduler.sql("select count(signal_2) from raw.readouts") == [(2,)]


def test_archived_loads_follow_a_folder_that_moves(scheduler):
    root = scheduler.workspace.root
    scheduler.write("old.csv", rows(1))
    scheduler.run()
    scheduler.path("old.csv").unlink()
    scheduler.run()
    (root / "readouts").rename(root / "moved")
    folder_workspace(root, train={"readouts": "moved", "outcomes": "repairs"})
    assert scheduler.run() == scheduler.run() == [1]


def test_an_emptied_log_keeps_its_events(scheduler):
    workspace = scheduler.workspace
    folder_workspace(workspace.root, train={"readouts": "readouts", "events": "log.csv"})
    for text in ("vehicle_id,time_step\na,5\n", "vehicle_id,time_step\n"):
        land(workspace, "log.csv", text)
        scheduler.run()
        assert scheduler.sql("select event_time from raw.events") == [(5,)]


def test_a_build_stops_at_a_bad_file_that_the_settings_name(scheduler):
    named = {"readouts": ["readouts/base.csv", "readouts/second.csv"], "outcomes": "repairs"}
    folder_workspace(scheduler.workspace.root, train=named)
    with pytest.raises(WearhouseError, match=r"second\.csv, which is not a file"):
        scheduler.run(is_refresh=False)
    scheduler.write("second.csv", BROKEN)
    assert scheduler.run() == []
    with pytest.raises(WearhouseError, match="line 2: 'many'"):
        scheduler.run(is_refresh=False)
