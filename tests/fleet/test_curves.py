"""Survival curves: how they are learned from censored lives, and what is read off them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from wearhouse.hazard.calibration import CalibrationFit
from wearhouse.hazard.curves import Curves, curve_times
from wearhouse.hazard.failure_time import CensoredLoss, log_time
from wearhouse.hazard.survival import Outcomes
from wearhouse.hazard.trees import Outputs
from wearhouse.settings.root import Settings

SETTINGS = Settings.model_validate(
    {"fleet": {"train": {"readouts": "r", "outcomes": "o"}, "review_every": 10, "notice": 1.5}}
)
FLEET, TIMES = SETTINGS.fleet, curve_times(SETTINGS.fleet)
HAZARDS = st.lists(
    st.sampled_from([0, 1e-9, 1e-4, 0.003, 0.05, 0.4, 1]),
    min_size=len(TIMES) - 1,
    max_size=len(TIMES) - 1,
)


def censored(lives, longest=150):
    watched = np.random.default_rng(1).uniform(0, longest, len(lives))
    return Outcomes(np.minimum(lives, watched), lives <= watched, np.ones(len(lives)))


def calibrated(outputs, quiet_for, outcomes):
    failures = outcomes.was_repaired.sum()
    fit = CalibrationFit(outputs, quiet_for, outcomes, failures, SETTINGS)
    return fit.fit(np.ones(len(quiet_for), bool))


def test_the_times_reach_the_cap_and_hold_every_horizon_and_the_next_review():
    assert {0, 1.5, 6, 11.5, 12, 24, 48, 120} <= set(TIMES)
    assert (TIMES[-1], len(TIMES) < 40) == (120, True)
    assert 0 < np.diff(TIMES).min() <= np.diff(TIMES)[0] <= 1.5


def test_an_exponential_curve_reads_as_its_formulas_say():
    curves = Curves.of_hazards(TIMES, -np.expm1(-np.diff(TIMES) / 40)[None])
    life, low, high = (value.item() for value in curves.remaining_life(120))
    assert life == pytest.approx(40 * (1 - np.exp(-3)), rel=0.005)
    assert [low, high] == pytest.approx(stats.expon(scale=40).ppf([0.1, 0.9]), rel=0.01)
    assert np.ravel(curves.hazards_of_waiting(1.5, 10)) == pytest.approx([1 / 40] * 2, rel=0.005)
    risks = curves.class_probabilities(FLEET.horizons)[0, ::-1].cumsum()[:4]
    assert risks == pytest.approx(stats.expon(scale=40).cdf(FLEET.horizons))


def test_a_risk_that_passes_is_judged_by_the_long_wait():
    curves = Curves.of_hazards(TIMES, np.where(TIMES[1:] <= 11.5, 0.01, 0)[None])
    next_hazard, least_hazard = curves.hazards_of_waiting(1.5, 10)
    assert least_hazard.item() == pytest.approx(next_hazard.item() * 10 / 118.5, rel=0.05)


@pytest.mark.parametrize("early_hazard", [0.8, 1])
def test_an_asset_that_will_fail_before_the_notice_is_up_is_not_worth_waiting_for(early_hazard):
    curves = Curves.of_hazards(TIMES, np.where(TIMES[1:] <= 1.5, early_hazard, 0)[None])
    assert curves.hazards_of_waiting(1.5, 10)[1].item() == 1 / 10


@settings(derandomize=True, deadline=None, max_examples=200)
@given(HAZARDS, st.none() | st.lists(st.integers(0, 3), min_size=5, max_size=5).filter(any))
def test_risks_life_and_interval_never_contradict_each_other(hazards, shares):
    curves = Curves.of_hazards(TIMES, np.array([hazards], float))
    if shares:
        wanted = np.array([shares]) / sum(shares)
        curves = curves.through(FLEET.horizons, wanted)
        assert curves.class_probabilities(FLEET.horizons) == pytest.approx(wanted)
    assert np.diff(curves.risks).min() >= -1e-12
    (probabilities,) = curves.class_probabilities(FLEET.horizons)
    assert (probabilities.min() >= -1e-12, probabilities.sum()) == (True, pytest.approx(1))
    life, low, high = (value.item() for value in curves.remaining_life(120))
    assert 0 <= low <= life <= high <= 120
    for horizon, risk in zip(FLEET.horizons, probabilities[::-1].cumsum(), strict=False):
        for end, share in (low, 0.1), (high, 0.9):
            assert abs(risk - share) < 1e-9 or (end <= horizon) == (risk > share)


def test_the_loss_finds_the_median_and_spread_through_censoring():
    errors = np.random.default_rng(0).logistic(2, 0.25, 50_000)
    loss = CensoredLoss(censored(6 * np.expm1(errors.clip(0)), longest=80), FLEET)
    assert [loss.best_constant(), loss.spread] == pytest.approx([2, 0.25], rel=0.02)


def test_calibration_finds_the_true_curves_behind_biased_outputs():
    random = np.random.default_rng(0)
    scales = np.exp(random.uniform(np.log(10), np.log(150), 60_000))
    quiet_for = random.choice([0.0, 8], 60_000)
    lives = scales * random.weibull(3, 60_000) - quiet_for

    def outputs(scales):
        return Outputs(np.c_[np.zeros((len(scales), 4)), 0.7 * log_time(scales, FLEET), scales * 0])

    alive = lives > 0
    calibration = calibrated(outputs(scales[alive]), quiet_for[alive], censored(lives[alive]))
    for scale, quiet in (20, 0), (20, 8), (70, 0), (70, 8):
        truth = stats.weibull_min(3, scale=scale)
        curve = calibration.curves(outputs(np.array([scale])), np.array([quiet]), FLEET)
        assert curve.risks[0] == pytest.approx(
            1 - truth.sf(TIMES + quiet) / truth.sf(quiet), abs=0.05
        )


def test_a_curve_does_not_depend_on_the_others_drawn_with_it():
    random = np.random.default_rng(0)
    outputs, quiet_for = Outputs(random.normal(size=(5000, 6))), random.exponential(3, 5000).round()
    calibration = calibrated(outputs, quiet_for, censored(random.exponential(60, 5000)))
    alone = calibration.curves(outputs[4321:4322], quiet_for[4321:4322], FLEET)
    assert (alone.risks[0] == calibration.curves(outputs, quiet_for, FLEET).risks[4321]).all()
