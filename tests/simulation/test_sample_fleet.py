from pathlib import Path

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from wearhouse.simulation.fleet import SAMPLE_SEED, SAMPLE_VEHICLES, simulate_fleet

SAMPLE = Path(__file__).parents[2] / "data" / "fleet"


def test_the_committed_sample_is_what_the_simulator_gives(tmp_path):
    paths = simulate_fleet(tmp_path, vehicles=SAMPLE_VEHICLES, seed=SAMPLE_SEED, profile="sample")
    stale = [path.name for path in paths if path.read_text() != (SAMPLE / path.name).read_text()]
    assert not stale, "docs/simulator.md has the command that rewrites the sample"


def test_the_sample_is_small():
    assert sum(path.stat().st_size for path in SAMPLE.glob("*.csv")) < 1_500_000


def test_the_sample_has_gaps_and_a_rare_reset():
    readouts = pd.read_csv(SAMPLE / "train_operational_readouts.csv")
    counters = readouts.groupby("vehicle_id")[["engine_hours", "distance_km", "cold_starts"]]
    assert 0 < (counters.diff() < 0).any(axis=1).sum() < 10
    assert 0.01 < readouts.isna().any(axis=1).mean() < 0.1


@pytest.mark.parametrize("split", ["validation", "test"])
def test_failures_are_plenty_and_give_a_clear_but_imperfect_warning(split):
    failing = pd.read_csv(SAMPLE / f"{split}_labels.csv").class_label > 0
    last = pd.read_csv(SAMPLE / f"{split}_operational_readouts.csv").groupby("vehicle_id").last()
    assert failing.sum() >= 15
    assert 0.85 < roc_auc_score(failing, last.vibration_mm_s.fillna(0)) < 0.995
