"""A fleet in which only age matters, and whose parts are already replaced at a fixed age."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from advice.plant import DAY, configured, deliver
from wearhouse.pipeline.running import build
from workspaces import published

LIFE, REPLACED_AT, DAYS = stats.weibull_min(4, scale=110), 100, 600


def cost_rate(age):
    """Of replacing at this age, at ten to one, by the renewal-reward theorem."""
    return (1 + 9 * LIFE.cdf(age)) / LIFE.sf(np.linspace(0, age, 1000)).mean() / age


def test_the_evidence_prices_todays_work_and_finds_the_best_age(tmp_path):
    random, start = np.random.default_rng(0), pd.Timestamp("2023-01-01 06:00")
    lives = LIFE.rvs((100, 14), random_state=random)
    ends = np.minimum(lives, REPLACED_AT).cumsum(axis=1) - random.uniform(0, 100, (100, 1))
    log = pd.DataFrame(
        {
            "pump": np.repeat(range(100), 14),
            "timestamp": (start + ends.ravel() * DAY).astype("datetime64[s]"),
            "kind": np.where(lives.ravel() < REPLACED_AT, "Breakdown", "Preventive"),
        }
    )
    times = start + np.arange(0, DAYS, 4) * DAY
    readouts = pd.DataFrame(
        {"pump": np.repeat(range(100), len(times)), "timestamp": [*times] * 100}
    )
    readouts["noise"] = random.normal(size=len(readouts)).round(3)
    workspace = configured(tmp_path, attributes=[], counters=[], notice=0, review_every=4)
    deliver(workspace, (readouts, log), until=readouts["timestamp"].max())
    build(workspace)

    rows = published(workspace, "backtest").set_index("policy")
    best = min(range(30, 100), key=cost_rate)
    assert rows.loc["run_to_failure", "cost_rate"] == pytest.approx(cost_rate(REPLACED_AT), rel=0.1)
    assert rows.loc["age_only", "from_age"] == pytest.approx(best, rel=0.2)
    for policy in ("age_only", "model"):
        assert rows.loc[policy, "cost_rate"] == pytest.approx(cost_rate(best), rel=0.15)
    forward = published(workspace, "from forward_test where policy = 'run_to_failure'").iloc[0]
    assert forward["cost_rate"] == pytest.approx(cost_rate(REPLACED_AT), rel=0.2)

    due = published(workspace, "from work_list where is_due")
    assert due["caution"].str.contains("does not beat replacing at an age of").all()
    assert due["reasons"].str.fullmatch(r"age in this life is \d+ days \(.*\)").mean() > 0.9
    assert "noise" not in set(published(workspace, "asset_reasons")["signal"])
