"""Print figures of SCANIA Component X beside those of a full-size simulation.

Usage: python benchmarks/simulator_fidelity.py [--seed S] [--keep DIR]
"""

import argparse
import resource
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier
from sklearn.metrics import roc_auc_score

from wearhouse.simulation.fleet import simulate_fleet, true_risks
from wearhouse.simulation.parameters import SPLITS
from wearhouse.simulation.scania import SCANIA
from wearhouse.simulation.vehicles import draw_vehicles

FULL_SIZE = 33_641
HORIZON = 48
LABELLED_SPLITS = ("validation", "test")

# A figure's name, its real value and its simulated value.
Row = tuple[str, str, str]


def joined(values: Iterable[float], style: str = ",.0f") -> str:
    return " / ".join(format(value, style) for value in values)


class Simulation:
    """The nine files, of whose signals only `171_0` and `666_0` are held in memory."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        columns = 'vehicle_id, time_step, "171_0", "666_0"'
        self.readouts = {split: self.select(split, columns) for split in SPLITS}
        self.outcomes = self.read("train_tte")
        self.labels = {split: self.read(f"{split}_labels").class_label for split in LABELLED_SPLITS}

    def read(self, name: str) -> pd.DataFrame:
        return pd.read_csv(self.directory / f"{name}.csv", index_col="vehicle_id")

    def select(self, split: str, expressions: str) -> pd.DataFrame:
        path = self.directory / f"{split}_operational_readouts.csv"
        return duckdb.read_csv(path).project(expressions).df()

    def last_readouts(self, split: str) -> pd.DataFrame:
        return self.readouts[split].groupby("vehicle_id").last()


def shape_rows(simulation: Simulation) -> Iterator[Row]:
    counts = [readouts.groupby("vehicle_id").size() for readouts in simulation.readouts.values()]
    train = simulation.readouts["train"]
    gaps = train.groupby("vehicle_id").time_step.diff().dropna()
    yield "Vehicles: train / validation / test", "23,550 / 5,046 / 5,045", joined(map(len, counts))
    yield "Readouts", "1,122,452 / 196,227 / 198,140", joined(map(sum, counts))
    yield (
        "Readouts a vehicle, train: min / p10 / median / p90 / max",
        "3 / 15 / 43 / 83 / 303",
        joined(counts[0].quantile([0, 0.1, 0.5, 0.9, 1])),
    )
    yield (
        "Readouts a vehicle, validation: p10 / median / p90",
        "11 / 34 / 73",
        joined(counts[1].quantile([0.1, 0.5, 0.9])),
    )
    yield (
        "Gaps: median / p90 / p99",
        "4.4 / 7.6 / 26.4",
        joined(gaps.quantile([0.5, 0.9, 0.99]), ".1f"),
    )
    yield (
        "Age at a readout: p25 / median / p75 / p95",
        "66 / 128 / 206 / 321",
        joined(train.time_step.quantile([0.25, 0.5, 0.75, 0.95])),
    )


def signal_rows(simulation: Simulation) -> Iterator[Row]:
    signals = "columns(* exclude (vehicle_id, time_step))"
    path = simulation.directory / "train_operational_readouts.csv"
    missing_cells, missing_rows, largest = (
        duckdb.read_csv(path)
        .query(
            "readouts",
            f"""select avg(1 - list_count(cells) / len(cells)),
            avg((list_count(cells) < len(cells))::int), max(list_max(cells))
        from (select list_value(*{signals}) as cells from readouts)""",
        )
        .fetchall()[0]
    )
    yield "Missing cells / rows", "0.3% / 2%", joined([missing_cells, missing_rows], ".1%")
    yield "Largest value", "3.4e+10", f"{largest:.1e}"
    train = simulation.readouts["train"]
    for column, real in {
        "171_0": "1,288,320 / 2,781,472 / 4,949,614 / 8,787,793",
        "666_0": "29,704 / 76,455 / 162,098 / 395,551",
    }.items():
        quantiles = train[column].quantile([0.25, 0.5, 0.75, 0.95])
        yield f"`{column}`: p25 / median / p75 / p95", real, joined(quantiles)
    medians = [simulation.readouts[split]["666_0"].median() for split in LABELLED_SPLITS]
    yield "Median `666_0`: validation / test", "111,823 / 120,970", joined(medians)


def survival_rows(simulation: Simulation) -> Iterator[Row]:
    lengths = simulation.outcomes.length_of_study_time_step
    repaired = simulation.outcomes.in_study_repair
    by_length = repaired.groupby(lengths).agg(["sum", "size"])
    kaplan_meier = (1 - by_length["sum"] / by_length["size"][::-1].cumsum()[::-1]).cumprod()
    lag = lengths - simulation.last_readouts("train").time_step
    yield "Repairs in train", "2,272", joined([repaired.sum()])
    yield (
        "Study length: min / median / max",
        "73 / 218 / 510",
        joined(lengths.quantile([0, 0.5, 1])),
    )
    yield (
        "Survival at 100 / 200 / 300 / 400 / 500",
        "0.994 / 0.947 / 0.866 / 0.790 / 0.721",
        joined([kaplan_meier.asof(float(age)) for age in range(100, 600, 100)], ".3f"),
    )
    yield "Median time from last readout to study end", "2.0", f"{lag.median():.1f}"


def labelled_training_readouts(simulation: Simulation) -> pd.DataFrame:
    readouts = simulation.readouts["train"].join(simulation.outcomes, on="vehicle_id")
    is_near_end = (readouts.length_of_study_time_step - readouts.time_step).round(1) <= HORIZON
    repaired = readouts.in_study_repair == 1
    return readouts.assign(positive=is_near_end & repaired, unknown=is_near_end & ~repaired)


def cut_rows(simulation: Simulation) -> Iterator[Row]:
    train = labelled_training_readouts(simulation)
    yield (
        "Train readouts within 48 of a repair / of censoring",
        "25,758 / 202,394",
        joined([train.positive.sum(), train.unknown.sum()]),
    )
    real_classes = ("4,910 / 16 / 14 / 30 / 76", "4,903 / 26 / 15 / 41 / 60")
    for split, real in zip(LABELLED_SPLITS, real_classes, strict=True):
        yield f"Classes 0 to 4, {split}", real, joined(np.bincount(simulation.labels[split]))
    age = simulation.last_readouts("validation").time_step
    yield "Median age at the cut, validation", "169", joined([age.median()])
    known = train[~train.unknown]
    weights = 1 / known.groupby("vehicle_id").time_step.transform("size")
    yield (
        "AUC of age: uniform training cuts / validation",
        "0.70 / 0.43",
        joined(
            [
                roc_auc_score(known.positive, known.time_step, sample_weight=weights),
                roc_auc_score(simulation.labels["validation"] > 0, age),
            ],
            ".2f",
        ),
    )


def true_risk_aucs(seed: int) -> list[float]:
    fleet = draw_vehicles(SCANIA, FULL_SIZE, seed)
    return [
        roc_auc_score(
            fleet.class_label[fleet.ids_in(split)] == 0,
            true_risks(FULL_SIZE, seed, split)["probability_0"],
        )
        for split in LABELLED_SPLITS
    ]


def difficulty_rows(simulation: Simulation, seed: int) -> Iterator[Row]:
    def specifications(split: str) -> pd.DataFrame:
        return simulation.read(f"{split}_specifications").astype("category")

    def aucs(scores: Iterable[np.ndarray | pd.Series]) -> str:
        pairs = zip(simulation.labels.values(), scores, strict=True)
        return joined((roc_auc_score(labels > 0, score) for labels, score in pairs), ".2f")

    model = LGBMClassifier(num_leaves=4, random_state=seed, verbose=-1)
    model.fit(specifications("train"), simulation.outcomes.in_study_repair)
    yield (
        "Best AUC (simulated: of the true risks): validation / test",
        "0.77 / 0.75",
        joined(true_risk_aucs(seed), ".2f"),
    )
    over_seeds = np.array([true_risk_aucs(other_seed) for other_seed in range(20)])
    yield (
        "The same over seeds 0 to 19: mean / standard deviation",
        "",
        joined([over_seeds.mean(), over_seeds.std()], ".3f"),
    )
    yield (
        "AUC of `666_0` alone: validation / test",
        "0.68",
        aucs(simulation.last_readouts(split)["666_0"].fillna(0) for split in LABELLED_SPLITS),
    )
    yield (
        "AUC of specifications alone: validation / test",
        "0.63",
        aucs(model.predict_proba(specifications(split))[:, 1] for split in LABELLED_SPLITS),
    )


def report(directory: Path, seed: int) -> None:
    started = time.perf_counter()
    paths = simulate_fleet(directory, vehicles=FULL_SIZE, seed=seed)
    seconds = time.perf_counter() - started
    # macOS counts peak memory in bytes, Linux in kibibytes.
    unit = 1 if sys.platform == "darwin" else 1024
    peak_bytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    written_bytes = sum(path.stat().st_size for path in paths)
    print(f"Wrote {written_bytes / 1e9:.2f} GB in {seconds:.0f} s.")
    print(f"Peak memory: {peak_bytes / 1e9:.2f} GB.\n")

    simulation = Simulation(directory)
    print("| figure | real | simulated |\n| --- | --- | --- |")
    for row in (
        *shape_rows(simulation),
        *signal_rows(simulation),
        *survival_rows(simulation),
        *cut_rows(simulation),
        *difficulty_rows(simulation, seed),
    ):
        print(f"| {' | '.join(row)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the nine files here")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        report(arguments.keep or Path(scratch), arguments.seed)


if __name__ == "__main__":
    main()
