"""The search and its validation, on arrays."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy.stats import fisher_exact
from sklearn.metrics import f1_score, roc_auc_score

from rules.planted import LAWS, follows, planted_table, with_noise
from wearhouse.rules.baseline import area_under_curve
from wearhouse.rules.examples import Examples, norm
from wearhouse.rules.finder import Finder
from wearhouse.rules.learning import learn_rules, macro_names
from wearhouse.rules.rule import Bound
from wearhouse.rules.search import find_front
from wearhouse.rules.snapshots import Snapshots
from wearhouse.rules.styles import SHARP
from wearhouse.rules.terms import RATIO, column_term, combine
from wearhouse.rules.validation import CrossValidation, beats_chance, draw_folds
from wearhouse.rules.wording import as_text
from wearhouse.settings.root import Settings
from wearhouse.settings.snapshots import RuleSettings, SnapshotCosts

TABLE = planted_table(13_000, seed=0)
LEARNED = np.arange(len(TABLE)) < 3000
NODES = {"band": 11, "outside_band": 11, "category": 10, "two_terms": 11, "three_causes": 21}
NODES |= {"three_columns": 7, "difference": 7, "fitted_factor": 7, "circle": 9}


def snapshots_of(table, **labels):
    draws = pa.chunked_array([np.arange(len(table))])
    return Snapshots.of(pa.table(table.reset_index(drop=True)), pa.table(labels), draws)


def examples_of(table, labels, costs=None):
    return snapshots_of(table, failed=labels).examples("failed", costs)


def validation_of(examples, pool, folds=None, **limits):
    folds = draw_folds(examples.is_positive, examples.groups) if folds is None else folds
    return CrossValidation(examples, folds, RuleSettings(**limits), pool)


def chosen(examples, **limits):
    with ThreadPoolExecutor(1) as pool:
        choice = validation_of(examples, pool, **limits).choose()
    return choice.front[choice.chosen]


def learned(table, threads=1, **labels):
    settings = Settings(snapshots={"files": "a.csv", "targets": "a"}, threads=threads)
    tables = learn_rules(snapshots_of(table, **labels), settings)
    return {name: own.to_pandas() for name, own in tables.items()}


@pytest.mark.parametrize("law", LAWS)
def test_a_planted_law_is_recovered_through_noise_and_useless_columns(law):
    truth = follows(TABLE, law)
    examples = examples_of(TABLE, with_noise(truth, 0.01, seed=0))
    rule = chosen(examples.take(LEARNED))
    text = as_text(rule, snapshots_of(TABLE).inputs)
    assert f1_score(truth[~LEARNED], rule.holds(examples.values[~LEARNED])) > 0.96, text
    assert rule.nodes == NODES.get(law, 5), text
    assert "useless" not in text


def test_a_rule_reads_with_round_numbers_the_right_way_up():
    table = TABLE[LEARNED][["inlet", "outlet", "speed", "flow"]]
    labels = table.eval("inlet - outlet > -9 and flow / speed < 0.0025").to_numpy()
    text = as_text(chosen(examples_of(table, labels)), snapshots_of(table).inputs)
    assert set(text.split(" and ")) == {"outlet - inlet < 9", "speed / flow > 400"}


def test_a_gap_can_be_the_sign_of_a_failure():
    table = TABLE[LEARNED][["torque", "wear", "flow"]].copy()
    table["flow"] = table["flow"].mask(table.index % 20 == 0)
    table["wear"] = table["wear"].mask(table.index % 7 == 0)
    labels = table.eval("flow != flow or torque * wear > 10000").to_numpy()
    examples = examples_of(table, labels)
    rule = chosen(examples)
    assert "flow is null" in as_text(rule, snapshots_of(table).inputs)
    assert list(rule.holds(examples.values)) == list(labels)


def test_prices_move_the_threshold_to_where_it_costs_least():
    random = np.random.default_rng(0)
    table = pd.DataFrame({"risk": random.random(6000)})
    labels = random.random(6000) < table["risk"].to_numpy()
    for miss, best in (4, 0.2), (0.25, 0.8):
        rule = chosen(examples_of(table, labels, SnapshotCosts(miss=miss, false_alarm=1)))
        assert rule.threshold == pytest.approx(best, abs=0.07)


def test_a_sample_of_a_large_table_still_finds_a_rare_boundary():
    table = planted_table(60_000, seed=1, useless=0)[["torque", "wear", "flow"]]
    examples = examples_of(table, table.eval("torque * wear > 15000").to_numpy())
    limits = RuleSettings(max_rows=1000)
    rule = find_front(examples, np.ones(len(table), bool), limits, SHARP)[-1]
    assert examples.score(rule.holds(examples.values)) == 1


def test_a_folds_labels_do_not_touch_its_own_predictions():
    table = TABLE.head(600)[["torque", "wear", "sway", "tilt"]]
    examples = examples_of(table, (table["sway"] + TABLE["useless_0"].head(600) > 1).to_numpy())
    folds = np.arange(len(table)) % 5
    flipped = replace(examples, is_positive=examples.is_positive ^ (folds == 0))
    with ThreadPoolExecutor(1) as pool:
        one, other = (
            validation_of(own, pool, folds, max_nodes=12).nested_predictions()
            for own in (examples, flipped)
        )
    assert one[folds == 0].any()
    assert list(one[folds == 0]) == list(other[folds == 0])
    assert list(one) != list(other)


def test_folds_share_out_the_positives_and_keep_copies_together():
    groups = np.arange(1000) // 2
    is_positive = groups % 50 == 0
    folds = draw_folds(is_positive, groups)
    assert list(np.bincount(folds[is_positive])) == [4] * 5
    assert list(folds[::2]) == list(folds[1::2])


def test_threads_change_nothing_and_chance_gets_no_rule():
    table = TABLE.head(1000)[["torque", "wear", "grade"]]
    labels = {"law": follows(TABLE, "category")[:1000], "chance": TABLE["sway"].head(1000) > 1.5}
    one, three = (learned(table, threads, **labels) for threads in (1, 3))
    for name in one:
        pd.testing.assert_frame_equal(one[name], three[name], check_exact=True)
    assert list(one["rules"].query("is_deployed")["target"]) == ["law"]
    assert one["rules"].query("target == 'chance'")["training_f1"].max() > 0.25
    assert one["rules"].query("target == 'chance'")["cv_f1"].max() < 0.2


@pytest.mark.parametrize(
    ("cells", "formulas"),
    [
        (np.tile(["a", "b", "c", None], 50), ["only = 'a'"]),
        (np.tile([3e300, 1e-300, -1e300, 0.0], 50), ["only > 1e+300"]),
        (np.ones(200), []),
        (np.full(200, np.nan), []),
    ],
)
def test_a_table_of_one_odd_column(cells, formulas):
    tables = learned(pd.DataFrame({"only": cells}), failed=np.arange(200) % 4 == 0)
    assert list(tables["rules"].query("is_deployed")["formula"]) == formulas
    assert tables["tallies"]["note"].notna().any() == (not formulas)


@pytest.mark.parametrize("blur", [0, 0.3])
def test_the_fast_cut_is_the_best_of_all_cuts(blur):
    random = np.random.default_rng(0)
    for _ in range(20):
        cells = np.where(random.random(80) < 0.1, np.nan, random.normal(size=80).round(1))
        labels = np.nan_to_num(cells) * random.choice([-1, 1]) + random.normal(size=80) > 0.5
        examples = examples_of(pd.DataFrame({"only": cells}), labels).sample(np.ones(80, bool), 80)
        examples = replace(examples, weight=random.uniform(0.5, 2, 80))
        finder, term = Finder(examples, blur), column_term(0)
        distinct = np.unique(cells[~np.isnan(cells)])
        slow = max(
            examples.score(finder.shares(Bound(term, is_above, threshold)))
            for threshold in (distinct[1:] + distinct[:-1]) / 2
            for is_above in (True, False)
        )
        ((score, bound),) = finder.refit(np.ones(80), examples.merit, term)
        assert score == pytest.approx(slow) == examples.score(finder.shares(bound))


def test_the_statistics_equal_their_slow_forms():
    random = np.random.default_rng(0)
    labels, verdicts = random.random(500) < 0.1, []
    examples = Examples(np.zeros((500, 0)), np.zeros(0, bool), labels, np.ones(500), np.arange(500))
    for strength in np.linspace(0, 1.5, 16):
        scores = (strength * labels + random.normal(size=500)).round(1)
        flagged = scores > 1
        assert examples.score(flagged) == pytest.approx(f1_score(labels, flagged))
        assert area_under_curve(labels, scores) == pytest.approx(roc_auc_score(labels, scores))
        chance = fisher_exact(pd.crosstab(labels, flagged), "greater").pvalue
        verdicts.append(beats_chance(examples, flagged))
        assert verdicts[-1] == (chance < 0.001)
    assert set(verdicts) == {True, False}
    resamples = random.integers(0, 500, (500, 500))
    spread = np.std([examples.take(rows).score(flagged[rows]) for rows in resamples])
    assert norm(examples.influence(flagged)) == pytest.approx(spread, rel=0.1)


def test_macro_names_are_plain_and_distinct():
    names = macro_names(["Machine failure", "machine=failure", "故障", "x'; --"])
    assert names == ["rule_machine_failure", "rule_machine_failure_2", "rule_2", "rule_x"]


def test_a_rule_does_not_lean_on_a_division_by_zero():
    table = TABLE[LEARNED][["speed"]].assign(is_on=(TABLE["sway"] > 0) * 1.0)
    examples = examples_of(table, table.eval("is_on == 1 and speed > 1500").to_numpy())
    assert as_text(chosen(examples), snapshots_of(table).inputs) == "speed * is_on > 1500"
    found = Finder(examples.sample(LEARNED[LEARNED], 3000), 0).refit(
        np.ones(3000), examples.merit, combine(RATIO, column_term(0), column_term(1))
    )
    assert not found
