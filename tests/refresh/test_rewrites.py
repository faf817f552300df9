"""A rewrite corrects what it covers and no more, can be undone, and stores only what is new."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refresh.landing import folder_workspace, land
from refresh.scheduler import HEADER, Scheduler, rows, take_in
from wearhouse.errors import WearhouseError
from wearhouse.pipeline.rollback import withdraw

LATEST = """
    select asset_id, readout_time::integer, arg_max(signal_1, load_id)::integer
    from raw.readouts where readout_time > 0 group by all
"""


@pytest.fixture
def scheduler(tmp_path):
    return Scheduler(tmp_path)


def rewrite(scheduler, *numbers):
    scheduler.write("export.csv", rows(*numbers))
    return scheduler.run()


def test_a_rolling_export_keeps_the_history_and_each_version_comes_back(scheduler):
    rewrite(scheduler, *range(1, 31))
    assert rewrite(scheduler, 21, 22, *range(24, 36)) == [*range(1, 23), *range(24, 36)]
    scheduler.path("export.csv").unlink()
    scheduler.run()
    assert rewrite(scheduler, *range(30, 41)) == [*range(1, 23), *range(24, 41)]
    assert scheduler.sql("select count(*) from store.readouts") == [(41,)]
    counts = [(x.status, x.resent_rows, x.omitted_rows) for x in scheduler.loads[1:]]
    assert counts == [("replaced", 0, 0), ("replaced", 9, 1), ("loaded", 6, 0)]

    withdraw(scheduler.workspace, "export.csv")
    assert scheduler.run() == [*range(1, 23), *range(24, 36)]
    withdraw(scheduler.workspace, "export.csv")
    assert scheduler.run() == [*range(1, 31)]
    withdraw(scheduler.workspace, str(scheduler.loads[3].load_id), undo=True)
    withdraw(scheduler.workspace, str(scheduler.loads[1].load_id))
    assert scheduler.run() == [*range(30, 41)]


def test_rows_keep_their_places_when_the_store_is_compacted(scheduler):
    """DuckDB renumbers rows as it merges groups of 122,880."""
    scheduler.write("first.csv", rows(*range(10**6, 10**6 + 130_000)))
    scheduler.run()
    scheduler.write("export.csv", rows(*range(1, 260_000)))
    scheduler.run()
    scheduler.write("export.csv", rows(*range(100_000, 200_000), *range(200_001, 270_000)))
    # Read otherwise, the first file's rows leave a gap before all others.
    folder_workspace(scheduler.workspace.root, ignore="starts", counters=["hours"])
    scheduler.run()
    withdraw(scheduler.workspace, "first.csv")
    assert scheduler.run() == [*range(1, 200_000), *range(200_001, 270_000)]


def test_a_stray_old_date_does_not_stretch_a_rewrite_over_the_history(scheduler):
    rewrite(scheduler, *range(10, 60))
    assert rewrite(scheduler, 2, *range(55, 65)) == [2, *range(10, 65)]


def test_a_late_entry_in_a_rolling_log_removes_no_other(scheduler):
    workspace = scheduler.workspace
    folder_workspace(workspace.root, train={"readouts": "readouts", "events": "log.csv"})
    for times in ([3, 15, 21, 23, 24, 26], [14, 21, 24, 26, 29]):
        land(workspace, "log.csv", "vehicle_id,time_step\n" + "".join(f"a,{t}\n" for t in times))
        (found,) = take_in(workspace, "select event_time from raw.events order by 1")
    assert [time for (time,) in found] == [3, 14, 15, 21, 24, 26, 29]


def test_a_rolling_log_corrects_its_first_entry(scheduler):
    workspace, train = scheduler.workspace, {"readouts": "readouts", "events": "log.csv"}
    folder_workspace(workspace.root, train=train, event_kind="kind", repairs="x")
    for entries in ("a,3,x\na,8,x\na,9,x\n", "a,8,look\na,9,x\n"):
        land(workspace, "log.csv", "vehicle_id,time_step,kind\n" + entries)
        (found,) = take_in(workspace, "select event_time, event_kind from raw.events order by 1")
    assert found == [(3, "x"), (8, "look"), (9, "x")]


def test_a_rewrite_leaves_other_assets_and_other_files_alone(scheduler):
    others = "".join(f"b,{time},1,1\n" for time in (12, 14, 16))
    scheduler.write("export.csv", rows(11, 13, 15, 17) + others)
    scheduler.write("late.csv", rows(19))
    scheduler.run()
    assert rewrite(scheduler, 11, 13, 17, 20) == [11, 12, 13, 14, 16, 17, 19, 20]


def test_deleting_the_last_row_is_a_correction_but_an_older_window_is_not(scheduler):
    rewrite(scheduler, 3, 4, 5, 6, 7)
    assert rewrite(scheduler, 3, 4, 5, 6) == [3, 4, 5, 6]
    assert rewrite(scheduler, 2, 3, 4, 5) == [2, 3, 4, 5, 6]


def test_new_times_for_all_rows_replace_the_old(scheduler):
    rewrite(scheduler, 10, 20, 30, 40)
    assert rewrite(scheduler, 9, 19, 29, 39, 49) == [9, 19, 29, 39, 49]


def test_in_long_form_a_rewrite_says_nothing_of_other_signals(tmp_path):
    scheduler = Scheduler(tmp_path)
    folder_workspace(tmp_path, signal="tag", value="value", counters=[])
    for tag, times in (("heat", (2, 4, 6)), ("load", (1, 3, 4, 5, 7))):
        lines = "".join(f"a,{time},{tag},5\n" for time in times)
        scheduler.write("base.csv", "vehicle_id,time_step,tag,value\n" + lines)
        scheduler.run(is_refresh=False)
    assert scheduler.run() == [*range(1, 8)]
    assert scheduler.sql("select count(*) from store.readouts") == [(8,)]


def test_the_only_load_cannot_be_withdrawn(scheduler):
    scheduler.run()
    with pytest.raises(WearhouseError, match=r"is all that fleet\.train\.readouts has"):
        withdraw(scheduler.workspace, "base.csv")
    assert [load.status for load in scheduler.loads] == ["loaded"]


def test_every_version_of_a_snapshot_file_comes_back(tmp_path):
    workspace, query = folder_workspace(tmp_path), "select max(column_1) from raw.snapshots"
    workspace.settings_file.write_text("snapshots: {files: parts.csv, targets: broke}")
    for version in (1, 2, 3):
        land(workspace, "parts.csv", f"wear,broke\n{version}.5,0\n0.25,1\n")
        assert take_in(workspace, query) == [[(version + 0.5,)]]
    for version in (2, 1):
        withdraw(workspace, "parts.csv")
        assert take_in(workspace, query) == [[(version + 0.5,)]]


WINDOW = st.tuples(st.sampled_from("xy"), st.integers(1, 8), st.integers(0, 1))


@settings(derandomize=True, deadline=None, max_examples=6)
@given(st.lists(WINDOW, min_size=3, max_size=5, unique=True), st.integers(0, 4))
def test_the_latest_word_stands_whatever_is_withdrawn(windows, withdrawn):
    """The oracle keeps every delivery whole."""
    with tempfile.TemporaryDirectory() as root:
        scheduler, sent = Scheduler(Path(root)), []
        for number, (name, start, value) in enumerate(windows):
            cells = {(a, time): value for a in "ab" for time in range(start, start + 5)}
            sent.append(cells | {(f"only {number}", 1): 0})
            lines = (f"{a},{time},{value},0\n" for (a, time), value in sent[-1].items())
            scheduler.write(name, HEADER + "".join(lines))
            scheduler.run()
        different = {cell for cells in sent for cell in cells.items()}
        assert scheduler.sql("select count(*) from store.readouts") == [(1 + len(different),)]

        withdrawn %= len(sent)
        withdraw(scheduler.workspace, str(scheduler.loads[1 + withdrawn].load_id))
        del sent[withdrawn]
        (found,) = take_in(scheduler.workspace, LATEST)
        expected = {key: value for cells in sent for key, value in cells.items() if key[0] in "ab"}
        assert {(a, time): value for a, time, value in found if a in "ab"} == expected
