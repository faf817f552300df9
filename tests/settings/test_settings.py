import re
from pathlib import Path

import pytest

from wearhouse.errors import WearhouseError
from wearhouse.settings.reading import read_settings, setting_keys

FLEET = "fleet:\n  train: {readouts: r.csv, outcomes: o.csv}\n"


def read(tmp_path, text):
    (tmp_path / "wearhouse.yml").write_text(text)
    return read_settings(tmp_path / "wearhouse.yml")


def test_the_defaults_are_scanias(tmp_path):
    fleet = read(tmp_path, FLEET).fleet
    assert (fleet.horizons, fleet.window_sizes, fleet.stride) == (
        [6, 12, 24, 48],
        [4, 8, 16, 32, 48],
        4,
    )
    assert fleet.prices == [
        [0, 7, 8, 9, 10],
        [200, 0, 7, 8, 9],
        [300, 200, 0, 7, 8],
        [400, 300, 200, 0, 7],
        [500, 400, 300, 200, 0],
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("  horizon: [5]", "fleet.horizon is not a setting; the nearest is fleet.horizons"),
        ("stride: 2", "stride is not a setting; the nearest is fleet.stride"),
        ("  stride: 0", "fleet.stride: input should be greater than or equal to 1"),
        ("  horizons: [5, soon]", "fleet.horizons: input should be a valid number"),
        ("  horizons: [5, 5]", "fleet.horizons: lists a value twice"),
        ("  horizons: []", "fleet.horizons: "),
        ("  cost_matrix: [[0, 1], [9, 0]]", "fleet.cost_matrix: needs 5 rows of 5 prices"),
        ("  costs: {failure: 9}", "fleet.costs: give `failure` and `planned`, or else"),
        ("  costs: {failure: 9, false_alarm: 1}", "fleet.costs: give `failure` and `planned`"),
        ("  costs: {failure: 9, planned: 0}", "fleet.costs: `planned` must be above 0"),
        ("  review_every: 0", "fleet.review_every: input should be greater than 0"),
        ("  features: [meen]", "fleet.features: .*meen"),
        ("  counters: 5", "fleet.counters: "),
        ("  test: {labels: l.csv}", "fleet.test.readouts is required"),
        ("  test: t.csv", "fleet.test should hold `key: value` lines"),
        ("  stride: 1\n  stride: 2", "line 4: `stride` is set twice"),
        ("  stride: [", "line \\d: "),
        ("  deploy: downsample/forest", "fleet.deploy: 'downsample/forest' is neither"),
        ("  comparison: {models: [svn]}", "fleet.comparison.models: input should be"),
        ("snapshots: {files: a.csv}", "snapshots: needs both"),
        ("engine: fast", "engine: input should be 'numba' or 'gplearn'"),
        ("seed: -1", "seed: "),
        ("memory_limit: lots", "memory_limit: should be a size"),
        (
            "  test: {readouts: t.csv, labels: l.csv}\n  label_horizons: [6, 12]\n  horizons: [7]",
            "fleet.horizons: the label files only tell 6, 12 apart",
        ),
    ],
)
def test_a_wrong_setting_gets_one_line_naming_the_key(tmp_path, line, message):
    with pytest.raises(WearhouseError, match=message) as raised:
        read(tmp_path, FLEET + line)
    assert "\n" not in str(raised.value)


def test_a_column_named_like_a_number_keeps_its_name(tmp_path):
    fleet = read(tmp_path, FLEET + "  counters: [171_0, 007, on]\n  ignore: no").fleet
    assert (fleet.counters, fleet.ignore) == (["171_0", "007", "on"], ["no"])


def test_the_reference_names_every_setting():
    reference = "".join(
        page.read_text() for page in (Path(__file__).parents[2] / "docs").glob("*.md")
    )
    named = {
        part for code in re.findall("`([^`\n]+)`", reference) for part in re.split(r"\W", code)
    }
    assert {key.rpartition(".")[2] for key in setting_keys()} - named == set()
