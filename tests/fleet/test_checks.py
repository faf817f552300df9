"""Great Expectations inside the build: an error stops it and names the rows; a warning does not."""

import pandas as pd
import pytest

from wearhouse.errors import WearhouseError
from wearhouse.pipeline.running import build
from workspaces import built, in_warehouse, make_workspace, published, random_fleet

READOUTS, OUTCOMES, ATTRIBUTES = random_fleet(5, assets=40)


def add_expectation(workspace, table, entry):
    workspace.expectations.mkdir(exist_ok=True)
    (workspace.expectations / f"{table}.yml").write_text(f"expectations:\n  - {entry}\n")


def test_every_error_is_named_and_nothing_downstream_is_built(tmp_path):
    readouts = pd.concat([READOUTS, READOUTS.iloc[[7]].assign(heat=1)], ignore_index=True)
    readouts.loc[20, "time_step"] = None
    readouts.loc[30, "vehicle_id"] = None
    outcomes = OUTCOMES.astype({"in_study_repair": str})
    outcomes.loc[8, "in_study_repair"] = "maybe"
    test = {
        "readouts": READOUTS.query("vehicle_id == 'a002'").drop(columns="heat"),
        "labels": pd.DataFrame({"vehicle_id": ["a002"], "class_label": [5]}),
    }
    attributes = pd.concat([ATTRIBUTES, ATTRIBUTES.iloc[[3]].assign(depot="east")])
    workspace = make_workspace(tmp_path, readouts, outcomes, attributes, test=test)

    with pytest.raises(WearhouseError) as raised:
        build(workspace)

    findings = str(raised.value).splitlines()
    for check, place in {
        "one readout at a time": "train_readouts.csv, file_row 8, asset_id a003",
        "a readout has a time": "train_readouts.csv, file_row 21",
        "a readout names its asset": "train_readouts.csv, file_row 31",
        "whether there was a repair": "train_outcomes.csv, file_row 9, asset_id a008",
        "in one split only": "asset_of_another_split a002",
        "one of the classes": "test_labels.csv, file_row 1, asset_id a002, class_label 5",
        "every column": "test_readouts.csv, missing_columns heat",
        "one row of attributes": "asset_id a003",
    }.items():
        assert any(check in line and place in line for line in findings), check
    assert "int_assets" not in set(in_warehouse(workspace, "show tables")["name"])
    assert not workspace.results.exists()
    assert in_warehouse(workspace, "meta.runs")["message"].item() == str(raised.value)


def test_warnings_are_published(tmp_path):
    readouts = READOUTS.query("vehicle_id != 'a010'").iloc[::-1]
    readouts = readouts.assign(rare=readouts["heat"].where(readouts.index % 4 == 0))
    outcomes = OUTCOMES.drop(index=11)
    outcomes.loc[12, ["length_of_study_time_step", "in_study_repair"]] = 1.0, 0
    outcomes.loc[9, ["length_of_study_time_step", "in_study_repair"]] = 1.0, 1
    masses = [(number * 7919) ** 2 % 30011 for number in range(40)]
    attributes = ATTRIBUTES.assign(mass=masses, row=ATTRIBUTES.index + 0.5).drop(index=13)
    workspace = built(tmp_path, readouts, outcomes, attributes, counters="all")

    warnings = published(workspace, "from data_checks where status = 'warning'")
    examples = warnings.set_index("check_name")["examples"]
    assert "a010" in examples["an asset with an outcome or label has readouts"]
    assert "a011" in examples["an asset with readouts has an outcome or label"]
    assert "a001" in examples["readouts are in time order"]
    assert "rare" in examples["a signal is present in most readouts"]
    assert "heat" in examples["a counter rarely falls"]
    assert "a012" in examples["readouts end by the time that a running asset was last seen"]
    assert "a009" in examples["readouts end at the repair"]
    assert "a013" in examples["an asset has attributes, where any has"]
    assert examples["no attribute is an id"] == "column_name row, is_id True"
    assert published(workspace, "assets")["mass"].max() == max(masses)
    assert "a011" in set(published(workspace, "work_list")["asset_id"])


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (
            "{type: expect_column_values_to_be_between, kwargs: {column: heat, max_value: 75}}",
            r"fails in \d+ rows: file train_readouts.csv, file_row \d+, .* heat 7",
        ),
        (
            "{type: expect_column_values_to_not_be_null, kwargs: {column: haet}}",
            r"readouts.yml, expectation 1 could not run: .*haet",
        ),
        ("{type: expect_miracles}", "readouts.yml, expectation 1 is not valid"),
    ],
)
def test_a_users_own_expectation(tmp_path, entry, message):
    workspace = make_workspace(tmp_path, READOUTS, OUTCOMES)
    add_expectation(workspace, "readouts", entry)
    with pytest.raises(WearhouseError, match=message):
        build(workspace)


def test_a_lost_line_of_remaining_life_is_refused(tmp_path):
    (tmp_path / "lives.txt").write_text("10\n\n900\n")
    readouts = READOUTS.iloc[:3].assign(vehicle_id=[1, 2, 3])
    with pytest.raises(WearhouseError, match="has 2 values for 3 assets"):
        built(
            tmp_path, READOUTS, OUTCOMES, test={"readouts": readouts, "remaining_life": "lives.txt"}
        )


def test_a_fleet_without_failures_is_told_so(tmp_path):
    with pytest.raises(WearhouseError, match=r"^No failures to learn from"):
        built(tmp_path, READOUTS, OUTCOMES.assign(in_study_repair=0))
