import numpy as np
import pandas as pd
import pytest

from wearhouse.errors import WearhouseError
from wearhouse.simulation.fleet import simulate_fleet, true_risks

VEHICLES = 900
BINS_BY_VARIABLE = {
    "171": 1, "666": 1, "427": 1, "837": 1, "167": 10, "309": 1, "272": 10,
    "835": 1, "370": 1, "291": 11, "158": 10, "100": 1, "459": 20, "397": 36,
}  # fmt: skip
SIGNALS = [f"{name}_{index}" for name, bins in BINS_BY_VARIABLE.items() for index in range(bins)]


@pytest.fixture(scope="module")
def simulation(tmp_path_factory):
    progress = []
    directory = tmp_path_factory.mktemp("fleet")
    paths = simulate_fleet(directory, vehicles=VEHICLES, seed=1, on_progress=progress.append)
    return paths, progress


@pytest.fixture(scope="module")
def tables(simulation):
    return {path.stem: pd.read_csv(path) for path in simulation[0]}


@pytest.fixture(scope="module")
def readouts(tables):
    return tables["train_operational_readouts"]


def test_the_nine_files_have_the_published_names_and_unquoted_headers(simulation):
    expected = {}
    for split in ("train", "validation", "test"):
        expected[f"{split}_operational_readouts.csv"] = ["time_step", *SIGNALS]
        expected[f"{split}_specifications.csv"] = [f"Spec_{index}" for index in range(8)]
    expected["train_tte.csv"] = ["length_of_study_time_step", "in_study_repair"]
    expected["validation_labels.csv"] = expected["test_labels.csv"] = ["class_label"]

    headers = {path.name: path.read_text().partition("\n")[0] for path in simulation[0]}

    assert headers == {name: ",".join(["vehicle_id", *rest]) for name, rest in expected.items()}


def test_progress_counts_every_vehicle_once(simulation):
    assert sum(simulation[1]) == VEHICLES


def test_each_vehicle_is_in_all_three_files_of_one_split(tables):
    everyone = []
    for split, outcomes in {"train": "tte", "validation": "labels", "test": "labels"}.items():
        ids = tables[f"{split}_{outcomes}"].vehicle_id.tolist()
        assert tables[f"{split}_specifications"].vehicle_id.tolist() == ids
        assert tables[f"{split}_operational_readouts"].vehicle_id.unique().tolist() == ids
        everyone += ids
    assert sorted(everyone) == list(range(VEHICLES))


def test_true_risks_cover_the_labelled_vehicles(tables):
    ids = true_risks(VEHICLES, 1, "test")["vehicle_id"].to_pylist()
    assert ids == tables["test_labels"].vehicle_id.tolist()


def test_time_rises_on_the_grid_and_stops_before_the_study_ends(tables, readouts):
    times = readouts.groupby("vehicle_id").time_step
    np.testing.assert_allclose(readouts.time_step * 5, (readouts.time_step * 5).round())
    assert times.diff().min() > 0
    assert times.size().min() >= 3
    assert (times.max().to_numpy() < tables["train_tte"].length_of_study_time_step).all()


def test_gaps_have_the_real_quantiles(readouts):
    gaps = readouts.groupby("vehicle_id").time_step.diff()
    assert gaps.quantile([0.5, 0.9, 0.99]).tolist() == pytest.approx([4.4, 7.6, 26.4], rel=0.15)


def test_every_column_accumulates(readouts):
    changes = readouts.groupby("vehicle_id")[SIGNALS].diff()
    assert (changes < 0).any(axis=1).sum() <= 1
    assert (changes > 0).any().all()


@pytest.mark.parametrize(("histogram", "multiple"), [("272", 1.366), ("158", 1.261), ("397", 0.42)])
def test_histogram_totals_are_multiples_of_835(readouts, histogram, multiple):
    totals = readouts.filter(regex=f"^{histogram}_").sum(axis=1, skipna=False)
    assert (totals - multiple * readouts["835_0"]).abs().quantile(0.99) < 10


def test_histograms_go_missing_whole_and_rarely(readouts):
    missing = readouts[SIGNALS].isna()
    for variable in BINS_BY_VARIABLE:
        bins = missing.filter(regex=f"^{variable}_")
        assert bins.any(axis=1).equals(bins.all(axis=1))
    assert 0.01 < missing.any(axis=1).mean() < 0.03


@pytest.mark.parametrize(("split", "factor"), [("validation", 0.156 / 1.11), ("test", 0.87 / 1.2)])
def test_each_split_scales_each_variable(tables, split, factor):
    readouts = tables[f"{split}_operational_readouts"]
    ratio = readouts.filter(regex="^272_").sum(axis=1) / readouts["835_0"]
    assert ratio.median() == pytest.approx(1.366 * factor, rel=1e-3)


def test_the_seed_decides_the_bytes(tmp_path):
    def contents(seed):
        return [path.read_bytes() for path in simulate_fleet(tmp_path, vehicles=12, seed=seed)]

    assert contents(4) == contents(4) != contents(5)


def test_the_smallest_fleet_has_a_vehicle_in_each_split(tmp_path):
    paths = simulate_fleet(tmp_path / "new" / "folder", vehicles=3, seed=0)
    assert [pd.read_csv(path).vehicle_id.nunique() for path in paths] == [1] * 9


@pytest.mark.parametrize(
    ("vehicles", "seed", "message"),
    [(2, 0, "at least 3 vehicles"), (-5, 0, "at least 3 vehicles"), (10, -1, "seed must be")],
)
def test_impossible_requests_are_refused_before_writing(tmp_path, vehicles, seed, message):
    with pytest.raises(WearhouseError, match=message):
        simulate_fleet(tmp_path, vehicles=vehicles, seed=seed)
    assert not list(tmp_path.iterdir())


def test_a_file_in_place_of_the_directory_is_named(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(WearhouseError, match=r"Cannot write .*taken"):
        simulate_fleet(tmp_path / "taken", vehicles=3, seed=0)
