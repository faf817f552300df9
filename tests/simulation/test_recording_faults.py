import numpy as np
import pytest

from wearhouse.simulation import faults
from wearhouse.simulation.schedule import Schedule

READOUTS = 40


def regular_schedule(vehicles):
    ids = np.arange(vehicles)
    return Schedule(ids, ids.repeat(READOUTS), np.tile(np.arange(1, READOUTS + 1), vehicles))


def test_outages_have_the_asked_share_and_may_lead_or_last_for_life():
    ranks = faults.draw_outage_ranks(regular_schedule(20_000), np.random.default_rng(0))
    missing = (ranks < 0.02).reshape(-1, READOUTS)
    assert missing.mean() == pytest.approx(0.02, rel=0.15)
    assert missing.all(axis=1).any()
    assert (missing[:, :5].all(axis=1) & ~missing[:, -1]).any()


def test_a_reset_falls_to_zero_and_counting_goes_on():
    schedule = regular_schedule(50)
    totals = schedule.tick[None] + 100.0
    faults.add_resets(totals, schedule, 0.01, np.random.default_rng(0))
    histories = totals.reshape(-1, READOUTS)
    broken = np.diff(histories) != 1
    assert broken.any()
    assert (histories[:, 1:][broken] == 0).all()
    assert np.isin(histories[:, 0], [0, 101]).all()


def test_an_outlier_is_huge_and_never_makes_a_counter_fall():
    schedule = regular_schedule(50)
    totals = np.tile(schedule.time_step, (4, 1))
    faults.add_outliers(totals, schedule, 0.01, np.random.default_rng(0))
    assert totals.max() > 1e7
    assert (np.diff(totals.reshape(-1, READOUTS)) > 0).all()
