"""The hazard model's parts, each against a plain calculation or a planted truth."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import lightgbm
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit, logit

from wearhouse.hazard.conditions import find_conditions
from wearhouse.hazard.contributions import Contributions
from wearhouse.hazard.cut_correction import Prior
from wearhouse.hazard.derived import with_derived_series
from wearhouse.hazard.signals import signals_of
from wearhouse.hazard.survival import Outcomes
from wearhouse.hazard.windows import Batch, as_series

HORIZONS = [6, 12, 24, 48]


def censored_exponential_lives(count, mean, longest=300):
    random = np.random.default_rng(0)
    life, watched = random.exponential(mean, count), random.uniform(0, longest, count)
    return Outcomes(np.minimum(life, watched), life <= watched, np.ones(count))


def test_a_censored_readout_counts_only_in_the_intervals_that_it_survived():
    outcomes = Outcomes(np.array([15, 15, 12, 3, 60]), np.array([1, 0, 1, 0, 1], bool), np.ones(5))
    is_known, is_repair = outcomes.by_interval(HORIZONS)
    assert is_known.sum(axis=1).tolist() == [3, 2, 2, 0, 4]
    assert np.argwhere(is_repair).tolist() == [[0, 2], [2, 1]]


def test_censoring_biases_neither_hazards_nor_capped_life():
    outcomes = censored_exponential_lives(200_000, 100)
    is_known, is_repair = outcomes.by_interval(HORIZONS)
    risk = 1 - np.prod(1 - is_repair.sum(axis=0) / is_known.sum(axis=0))
    assert risk == pytest.approx(1 - np.exp(-0.48), abs=0.015)
    life, weight = outcomes.capped_life(120)
    assert np.average(life, weights=weight) == pytest.approx(100 * (1 - np.exp(-1.2)), rel=0.01)


def test_a_short_study_does_not_collapse_the_capped_life():
    life, weight = censored_exponential_lives(50_000, 150, longest=90).capped_life(120)
    assert np.average(life, weights=weight) == pytest.approx(150 * (1 - np.exp(-0.8)), rel=0.06)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.none() | st.integers(0, 4), min_size=1, max_size=9), min_size=1))
def test_derived_series_look_back_over_observed_values_of_one_life(lives):
    rows, expected = [], []
    for life in lives:
        seen = []
        for number, value in enumerate(life, 1):
            age = 1.5 * number
            seen += [] if value is None else [(age, value)]
            # A gap holds a filled value, which has looked ahead and must not be read.
            is_filled = value is None and bool(seen)
            rows.append((number, age, 99.0 if is_filled else value, [1] * is_filled))
            steps = [(now, after - before) for (_, before), (now, after) in pairwise(seen)]
            changed = [now for now, step in steps if step]
            rise = sum(max(step, 0) for _, step in steps)
            expected.append(
                [rise, seen[-1][0] - seen[0][0], age - max([seen[0][0], *changed]), len(changed)]
                if seen
                else [np.nan] * 4
            )
    types = [pa.int64(), pa.float64(), pa.float64(), pa.list_(pa.int32())]
    names = ["number_in_life", "age", "signal_1", "filled_signals"]
    table = pa.table(list(zip(*rows, strict=True)), pa.schema(zip(names, types, strict=True)))
    batch = Batch(table, names[1:3], as_series(table, names[1:3]), table, np.zeros(0))
    found = with_derived_series(batch, ["rise_1", "span_1", "steady_1", "changes_1"])
    np.testing.assert_array_equal(found.series.values[2:].T, expected)


def test_the_prior_removes_a_false_effect_of_age_and_learns_the_class_mix():
    random = np.random.default_rng(0)
    ages, wear = random.normal(size=(2, 30_000))
    classes = (random.random(30_000) < expit(wear - 3)) * random.choice(
        [1, 2], 30_000, p=[0.2, 0.8]
    )
    claimed = expit(wear + ages - 2)
    probabilities = np.c_[1 - claimed, claimed / 2, claimed / 2]
    corrected = Prior.fit(probabilities, ages, classes).correct(probabilities, ages)
    assert np.abs(logit(1 - corrected[:, 0]) - (wear - 3)).mean() < 0.1
    assert corrected[0, 2] / corrected[0, 1:].sum() == pytest.approx(0.8, abs=0.03)


@pytest.mark.parametrize(("states", "found"), [("switching", 3), ("fixed", None), ("none", None)])
def test_conditions_are_states_that_assets_switch_between(states, found):
    random = np.random.default_rng(0)
    assets = random.integers(0, 60, 3000)
    state = {"switching": random.integers(0, 3, 3000), "fixed": assets % 3, "none": assets * 0}
    values = random.normal(size=(3, 5))[state[states]] * 50 + random.normal(size=(3000, 5))
    conditions = find_conditions(list("abcde"), values, assets)
    assert (conditions and len(conditions.means)) == found


def test_only_counters_numbered_on_from_the_start_are_a_histogram():
    names = ["load_0", "load_1", "load_2", "smart_5", "smart_10", "smart_12", "t1", "t2", "t3"]
    columns = pd.DataFrame(
        {"name": names, "number": range(9), "kind": ["counter"] * 6 + ["gauge"] * 3}
    )
    signals = signals_of(pa.table(columns.assign(column_name=names)))
    assert [len(signal.bins) for signal in signals] == [3, 3, 3, 1, 1, 1, 1, 1, 1]


def test_contributions_equal_lightgbms_row_by_row_on_any_number_of_threads():
    random = np.random.default_rng(0)
    inputs = random.normal(size=(3000, 6)).astype(np.float32)
    inputs[:, 0] = random.integers(0, 7, 3000)
    target = (inputs[:, 0] % 3 == 1) + inputs[:, 1] * (inputs[:, 2] > 0) + inputs[:, 3]
    inputs[:, :3][random.random((3000, 3)) < 0.2] = np.nan
    data = lightgbm.Dataset(inputs, target, categorical_feature=[0])
    booster = lightgbm.train({"num_leaves": 8, "num_threads": 1, "verbosity": -1}, data, 40)
    inputs[::7, 3], inputs[::5, 1] = np.nan, 0
    expected = booster.predict(inputs, pred_contrib=True, num_threads=1)[:, :-1]
    assert np.abs(expected[:, 0]).max() > 0.1
    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(Contributions(booster).of, np.array_split(inputs, 12)))
    assert np.vstack(parts) == pytest.approx(expected, abs=1e-12)
