import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from wearhouse.errors import WearhouseError
from wearhouse.simulation.cuts import class_of_lead
from wearhouse.simulation.fleet import true_risks
from wearhouse.simulation.parameters import SPLITS
from wearhouse.simulation.scania import SCANIA
from wearhouse.simulation.vehicles import draw_vehicles

# Enough for about 2,500 positives in validation.
LARGE_FLEET = 600_000


@pytest.fixture(scope="module")
def validation():
    """The age in ticks, the label and the true risks of each validation vehicle."""
    fleet = draw_vehicles(SCANIA, LARGE_FLEET, seed=2)
    risks = true_risks(LARGE_FLEET, 2, "validation").to_pandas().set_index("vehicle_id")
    return fleet.last_readout_tick[risks.index], fleet.class_label[risks.index], risks.to_numpy()


def assert_calibrated(happened, chances):
    standard_error = np.sqrt((chances * (1 - chances)).sum())
    assert happened.sum() == pytest.approx(chances.sum(), abs=3.5 * standard_error)


def test_class_bounds_are_inclusive():
    leads = np.array([0.2, 6, 6.2, 12, 12.2, 24, 24.2, 48, 48.2])
    assert class_of_lead(np.rint(leads * 5)).tolist() == [4, 4, 3, 3, 2, 2, 1, 1, 0]


def test_a_full_size_fleet_has_the_real_sizes_and_older_vehicles_first():
    fleet = draw_vehicles(SCANIA, 33_641, seed=0)
    assert [len(fleet.ids_in(split)) for split in SPLITS] == [23_550, 5_046, 5_045]
    assert fleet.repaired[fleet.ids_in("train")].sum() == pytest.approx(2_272, rel=0.06)
    assert np.corrcoef(np.arange(33_641), fleet.end_tick)[0, 1] < -0.7


def test_cuts_give_the_real_ages_and_class_mix(validation):
    ages, labels, _ = validation
    positives = np.bincount(labels)[1:]
    assert np.median(ages) / 5 == pytest.approx(169, abs=4)
    assert roc_auc_score(labels > 0, ages) == pytest.approx(0.43, abs=0.025)
    assert positives.sum() / len(labels) == pytest.approx(0.027, abs=0.003)
    assert positives / positives.sum() == pytest.approx([0.15, 0.10, 0.26, 0.49], abs=0.03)


def test_the_signal_is_as_weak_as_the_real_one(validation):
    _, labels, risks = validation
    assert 0.74 < roc_auc_score(labels > 0, 1 - risks[:, 0]) < 0.78


@pytest.mark.parametrize("label", range(5))
def test_true_risks_are_calibrated_for_each_class_by_risk_and_by_age(validation, label):
    ages, labels, risks = validation
    for order in (risks[:, label], ages):
        for group in np.array_split(np.argsort(order), 5):
            assert_calibrated(labels[group] == label, risks[group, label])


def test_true_risks_sum_to_one(validation):
    np.testing.assert_allclose(validation[2].sum(axis=1), 1)


def test_the_training_split_has_no_true_risks():
    with pytest.raises(WearhouseError, match="validation and test"):
        true_risks(100, 0, "train")
