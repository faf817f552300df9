"""A new delivery that fits no pattern is named. Other files in its folder are not."""

import json
import shutil

import pytest
import yaml

from commands import in_process
from files.tables import write_workbook
from refresh.landing import as_if_refreshed, folder_workspace, land
from wearhouse.cli.refreshing import keep_refreshing
from wearhouse.pipeline.unmatched import find_unmatched, note_folders
from wearhouse.settings.reading import read_settings
from wearhouse.workspace import Workspace

READOUTS = "vehicle_id,time_step,hours\na,1,2\n"
NAMED = "Export (3).csv looks like a delivery"


def started(root, **settings):
    """As after a first run."""
    (root / "wearhouse.yml").write_text(yaml.safe_dump(settings))
    workspace = Workspace(root)
    workspace.private.mkdir(exist_ok=True)
    note_folders(workspace, read_settings(workspace.settings_file))
    return workspace


def fleet_of(readouts, **more):
    return {"train": {"readouts": readouts, "events": "log.csv"}, "event_time": "date"} | more


def unmatched(workspace):
    return find_unmatched(workspace, read_settings(workspace.settings_file))


def test_only_new_files_with_a_settings_key_columns_count(tmp_path):
    (tmp_path / "left out.csv").write_text(READOUTS)
    workspace = started(tmp_path, fleet=fleet_of("readouts*.csv"))
    for name in ("readouts 2.csv", "left out.csv", "more.csv", "more.csv.part", ".hidden.csv"):
        land(workspace, name, READOUTS + "b,1,2\n")
    land(workspace, "orders.txt", "Orders\n\nVehicle ID;Date\na;2024-01-31\n")
    land(workspace, "owners.csv", "vehicle_id,owner\na,Bo\n")
    land(workspace, "refresh.log", "Nothing new\n")
    land(workspace, "empty.csv", "")
    (tmp_path / "broken.xlsx").write_bytes(b"PK\x03\x04")
    (tmp_path / "photo.png").write_bytes(bytes(range(256)))
    write_workbook(
        tmp_path / "book.xlsx", notes=[["a", "b"]], data=[["vehicle_id", "time_step"], ["a", 1]]
    )
    assert unmatched(workspace) == unmatched(workspace) == ["book.xlsx", "more.csv", "orders.txt"]


def test_a_glob_looks_into_new_subfolders_and_a_new_setting_starts_afresh(tmp_path):
    workspace = started(tmp_path, fleet=fleet_of("in/*/readouts.csv"))
    for folder in ("in/may", "other [1]"):
        (tmp_path / folder).mkdir(parents=True)
        land(workspace, f"{folder}/export.csv", READOUTS)
    assert unmatched(workspace) == ["in/may/export.csv"]
    started(tmp_path, fleet=fleet_of("other [1]/readouts.csv"))
    land(workspace, "other [1]/later.csv", READOUTS)
    assert unmatched(workspace) == ["other [1]/later.csv"]


@pytest.mark.parametrize(
    ("settings", "delivery", "other"),
    [
        ({"snapshots": {"files": "a.csv", "targets": "fault"}}, "x,fault\n1,0\n", "x,y\n1,0\n"),
        (
            {"fleet": fleet_of("a.txt", header=["vehicle_id", "time_step", "heat"])},
            "1 1 70\n1 2 71\n",
            "read me first\n",
        ),
    ],
)
def test_snapshots_and_files_without_a_header(tmp_path, settings, delivery, other):
    workspace = started(tmp_path, **settings)
    land(workspace, "new.txt", delivery)
    land(workspace, "other.txt", other)
    assert unmatched(workspace) == ["new.txt"]


def test_each_command_names_it_until_a_build_has(workspace, capsys):
    root = workspace.root
    folder_workspace(root, train={"readouts": "readouts/first*.csv", "outcomes": "repairs"})
    note_folders(workspace, read_settings(workspace.settings_file))
    as_if_refreshed(workspace)
    shutil.copyfile(root / "readouts/first.csv", root / "readouts/archived.csv")
    query = "select 'a' as vehicle_id, 1 as time_step"
    assert in_process("sql", root, query, "--output", root / "readouts/mine.csv")[0] == 0
    assert in_process("refresh", root) == (0, "Nothing new: the results are up to date.\n")

    land(workspace, "readouts/Export (3).csv", READOUTS)
    for command, expected in [("refresh", 0), ("status", 3)]:
        code, output = in_process(command, root)
        assert (code, output.count(NAMED), "readouts/first*.csv" in output) == (expected, 1, True)
    (file,) = json.loads(in_process("status", root, "--json")[1])["unmatched_files"]
    assert file["file"] == "readouts/Export (3).csv"
    with pytest.raises(StopIteration):
        keep_refreshing(root, False, iter(range(3)).__next__)
    assert capsys.readouterr().err.count(NAMED) == 1

    code, output = in_process("build", root)
    assert (code, output.count(NAMED)) == (0, 1)
    assert in_process("status", root)[0] == 0
