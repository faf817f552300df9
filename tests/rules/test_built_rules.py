"""Rules as a build publishes them."""

from itertools import pairwise

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

from snapshots.milling import MILLING, snapshot_workspace
from wearhouse.cli.rule_summary import print_rules
from wearhouse.errors import WearhouseError
from wearhouse.helpers.sql_text import identifier
from wearhouse.onboarding.proposal import propose
from wearhouse.onboarding.request import Request
from wearhouse.pipeline.running import build
from wearhouse.results.reading import open_results
from wearhouse.settings.reading import read_settings
from wearhouse.workspace import Workspace
from workspaces import SHARED, built, in_warehouse, needs_shared_data, published, random_fleet

ODD = {"torque_nm": 'torque "N.m" {{ x }}', "spindle_rpm": "select", "material": "split"}
SOFT = "it's {% soft %}; --"
TARGETS = ["failure", "failure_type", SOFT, "chance"]
TABLE = (
    MILLING.assign(
        **{SOFT: MILLING.eval("material == 'aluminium' and tool_wear_min > 150") * 1},
        chance=(np.random.default_rng(0).random(len(MILLING)) < 0.01) * 1,
        coolant_l_min=MILLING["coolant_l_min"].mask(MILLING.index % 200 == 0),
        material=MILLING["material"].where(MILLING.index % 2 == 0, MILLING["material"].str.upper()),
    )
    .query("failure_type != 'tool_breakage'")
    .rename(columns=ODD)
)
LABELLED, UNLABELLED = TABLE.head(-500), TABLE.tail(500).drop(columns=TARGETS)
SETTINGS = {
    "targets": TARGETS,
    "costs": {"miss": 10, "false_alarm": 2},
    "derived": {"power": '"select" * "torque ""N.m"" {{ x }}"'},
}


@pytest.fixture(scope="module")
def mill(tmp_path_factory):
    root = tmp_path_factory.mktemp("mill")
    workspace = snapshot_workspace(root, LABELLED, UNLABELLED, **SETTINGS)
    build(workspace)
    return workspace


def test_the_sql_the_macro_and_the_conditions_give_the_published_predictions(mill):
    deployed = published(mill, "from rules where is_deployed")
    scores, conditions = published(mill, "snapshot_scores"), published(mill, "rule_conditions")
    assert len(deployed) >= 4
    assert set(scores["target"]) == set(deployed["target"]) == set(conditions["target"])
    for rule in deployed.itertuples():
        own = conditions[conditions["target"] == rule.target]
        drawn = own["term_sql"] + " " + own["comparison"] + " " + own["threshold"].astype(str)
        ways = drawn.fillna(own["condition_sql"]).groupby(own["alternative"]).agg(" and ".join)
        for condition in (
            rule.formula_sql,
            f"{rule.macro}({', '.join(map(identifier, rule.inputs))})",
            f"coalesce({' or '.join(ways)}, false)",
        ):
            said = published(
                mill, f"select {condition} as said from snapshots order by snapshot_id"
            )
            assert list(said["said"]) == list(
                scores[scores["target"] == rule.target]["is_predicted"]
            )


def test_unlabelled_rows_get_their_failure_type_and_the_condition_that_fired(mill):
    scores = published(mill, "from snapshot_scores where is_actual is null order by all")
    overload = scores[scores["target"] == "failure_type=overload"]
    truth = TABLE["failure_type"].tail(500) == "overload"
    assert truth.sum() > 5
    assert list(overload["is_predicted"]) == list(truth)
    (condition,) = overload["condition"].dropna().unique()
    assert condition == 'select * torque "N.m" {{ x }} > 122000'


def test_words_are_read_in_any_letter_case(mill):
    rules = published(mill, "from rules where is_deployed").set_index("target")
    assert set(rules["formula"][SOFT].split(" and ")) == {
        "split_ = 'ALUMINIUM'",
        "tool_wear_min > 150",
    }
    assert rules["nodes"][SOFT] == 7


def test_scores_count_each_labelled_row_once_and_are_priced(mill):
    scores = published(mill, "from rule_scores where f1 is not null")
    assert set(scores["method"]) == {"rule", "lightgbm"}
    assert set(scores.filter(like="tives").sum(axis=1)) == {len(LABELLED)}
    assert list(scores["cost"]) == list(scores.eval("10 * false_negatives + 2 * false_positives"))
    found = scores.query("true_positives > 0")
    assert list(found["f1"]) == pytest.approx(list(found.eval("2 / (1 / precision + 1 / recall)")))
    f1 = scores.set_index(["target", "method"])["f1"]
    assert f1["failure", "rule"] > 0.94 > f1["failure", "lightgbm"] > 0.6


def test_what_cannot_be_learned_is_said_and_not_deployed(mill, capsys):
    with open_results(mill) as results:
        print_rules(results)
    lines = capsys.readouterr().out.splitlines()
    verdicts = {line.split(":")[0]: under for line, under in pairwise(lines)}
    assert "none did clearly better than chance" in verdicts["chance"]
    assert "it takes 10 different rows" in verdicts["failure_type=unexplained"]
    assert "> 122000" in verdicts["failure_type=overload"]
    assert published(mill, "from rules where target = 'chance' and is_deployed").empty


def test_order_threads_and_derived_columns_change_no_rule(mill, tmp_path):
    shuffled = LABELLED.sample(frac=1, random_state=0).iloc[:, ::-1]
    settings = SETTINGS | {"derived": {}, "ignore": "operation_id"}
    other = snapshot_workspace(tmp_path, shuffled, top={"threads": 1}, **settings)
    build(other)
    for table in "rules", "rule_scores", "rule_conditions":
        assert_frame_equal(published(mill, table), published(other, table), check_exact=True)


def test_a_price_must_be_above_zero(tmp_path):
    workspace = snapshot_workspace(tmp_path, MILLING, costs={"miss": 0, "false_alarm": 1})
    with pytest.raises(WearhouseError, match=r"snapshots\.costs\.miss"):
        read_settings(workspace.settings_file)


def test_a_fleets_rule_is_priced_beside_the_model(tmp_path):
    readouts, outcomes, attributes = random_fleet(0, assets=300)
    odd = 'heat "C" {{ x }}'
    workspace = built(tmp_path, readouts.rename(columns={"heat": odd}), outcomes, attributes)
    costs = published(workspace, "model_costs").set_index("model")["total_cost"]
    assert costs["rule"] < min(costs["always_0"], costs["always_4"])
    (rule,) = published(workspace, "from fleet_rules where is_chosen").itertuples()
    assert f"[{odd}: " in rule.formula
    predictions = published(workspace, "from predictions where model = 'rule'")
    assert set(predictions["predicted_class"]) == {0, rule.predicted_class}
    assert len(predictions) == len(in_warehouse(workspace, "int_evaluations"))


@needs_shared_data
def test_ai4is_rules_are_its_physics(tmp_path):
    workspace, data = Workspace(tmp_path), SHARED / "ai4i" / "ai4i2020.csv"
    targets = ["Machine failure", "HDF", "PWF", "OSF", "RNF"]
    workspace.settings_file.write_text(propose(workspace, Request([data], targets=targets)).text)
    build(workspace)
    f1 = published(workspace, "from rule_scores where method = 'rule'").set_index("target")["f1"]
    rules = published(workspace, "from rules where is_deployed").set_index("target")
    assert 0.89 <= f1["Machine failure"] <= 0.92
    assert f1[["HDF", "PWF", "OSF"]].min() >= 0.98
    assert rules["nodes"].to_dict() == {"Machine failure": 37, "HDF": 9, "PWF": 11, "OSF": 15}
    assert "Process temperature [K] - Air temperature [K] < 8.6" in rules["formula"]["HDF"]
    assert "Tool wear [min] * Torque [Nm] > 11000" in rules["formula"]["OSF"]
