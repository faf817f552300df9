"""Time the symbolic engine against gplearn and Operon: same rows, same settings, one core.

Needs the `bench` extra and AI4I in ../shared/data. Times are CPU time, with kernels compiled.
Exits with 1 if a target is missed.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from numpy.typing import NDArray
from pyoperon.sklearn import SymbolicRegressor
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from harness import SHARED, print_row
from wearhouse.symbolic import SymbolicClassifier
from wearhouse.symbolic.engines import Engine, fit_formula
from wearhouse.symbolic.functions import PAPER_FUNCTIONS
from wearhouse.symbolic.loss import log_loss

TARGET_OVER_GPLEARN = 100
TARGET_OVER_OPERON = 5
MID_RANGE: dict[str, Any] = {
    "population_size": 750,
    "generations": 75,
    "tournament_size": 375,
    "init_depth": (5, 12),
    "p_crossover": 0.012,
    "p_subtree_mutation": 0.965,
    "p_hoist_mutation": 0.01,
    "p_point_mutation": 0.01,
    "max_samples": 0.995,
    "parsimony_coefficient": 0.0004,
    "const_range": (-500.0, 500.0),
    "function_set": tuple(f for f in PAPER_FUNCTIONS if f not in ("log2", "log10", "cbrt")),
}
DEEPEST = MID_RANGE | {
    "init_depth": (7, 18),
    "const_range": (-1000.0, 1000.0),
    "function_set": PAPER_FUNCTIONS,
}
OPERON_SYMBOLS = "add,sub,mul,div,log,sqrt,sin,cos,tan,abs,fmin,fmax,constant,variable"


class Task(NamedTuple):
    X: NDArray[np.float64]
    y: NDArray[np.int64]
    test_X: NDArray[np.float64]
    test_y: NDArray[np.int64]

    def resized(self, rows: int) -> "Task":
        """Rows drawn with replacement, and jittered so that none repeats."""
        random = np.random.default_rng(0)
        drawn = random.integers(len(self.X), size=rows)
        jitter = random.normal(0, 0.01, (rows, self.X.shape[1]))
        return self._replace(X=self.X[drawn] + jitter, y=self.y[drawn])

    def widened(self, columns: int) -> "Task":
        """With columns of noise."""
        random = np.random.default_rng(0)
        X, test_X = (
            np.hstack([own, random.normal(size=(len(own), columns - own.shape[1]))])
            for own in (self.X, self.test_X)
        )
        return self._replace(X=X, test_X=test_X)


class Outcome(NamedTuple):
    seconds: float
    loss: float
    nodes: int


def machine_failures(scaled: bool = True) -> Task:
    """AI4I's ten columns. 70% are balanced by SMOTE and trained on; the rest are held out."""
    table = pd.read_csv(SHARED / "ai4i" / "predictive_maintenance.csv")
    air, process, speed, torque, wear = table.iloc[:, 3:8].to_numpy(float).T
    kind = table["Type"].map({"M": 0, "L": 1, "H": 2})
    derived = process - air, process / air, torque - speed, torque / speed
    X = np.column_stack([kind, air, process, speed, torque, wear, *derived])
    y = table["Target"].to_numpy()
    X, test_X, y, test_y = train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)
    scaler = StandardScaler(with_mean=scaled, with_std=scaled).fit(X)
    X, y = SMOTE(random_state=0).fit_resample(scaler.transform(X), y)
    return Task(X, y, scaler.transform(test_X), test_y)


def timed(call: Callable[[], Any]) -> tuple[float, Any]:
    began = time.process_time()
    result = call()
    return time.process_time() - began, result


def fit_seeds(task: Task, parameters: dict[str, Any], engine: Engine, seeds: int) -> list[Outcome]:
    """The held-out loss weighs the two classes equally, as the training rows do."""
    balance = 1 / np.bincount(task.test_y)[task.test_y]
    outcomes = []
    for seed in range(seeds):
        fit = partial(fit_formula, task.X, task.y, parameters, engine=engine, seed=seed)
        seconds, formula = timed(fit)
        loss = log_loss(formula.evaluate(task.test_X), task.test_y == 1, balance)
        outcomes.append(Outcome(seconds, loss, formula.nodes))
    return outcomes


def compare(
    label: str, task: Task, parameters: dict[str, Any], seeds: int, gplearn_seeds: int
) -> bool:
    """Print a row for each engine. True if ours meets the targets of speed and loss."""
    seconds, losses = {}, {}
    for engine, count in ("numba", seeds), ("gplearn", gplearn_seeds):
        if not count:
            return True
        times, held_out, nodes = zip(*fit_seeds(task, parameters, engine, count), strict=True)
        seconds[engine], losses[engine] = statistics.mean(times), statistics.median(held_out)
        print_row(
            label, f"{len(task.X):,}", engine, count, f"{seconds[engine]:.3f}",
            f"{seconds[engine] / seconds['numba']:,.0f}x", f"{losses[engine]:.3f}",
            f"{min(held_out):.3f} to {max(held_out):.3f}", statistics.median(nodes),
        )  # fmt: skip
    fast = seconds["gplearn"] >= TARGET_OVER_GPLEARN * seconds["numba"]
    return fast and losses["numba"] <= losses["gplearn"]


def compare_threads(task: Task, parameters: dict[str, Any], seeds: int) -> None:
    """By the clock: within one fit, and over separate fits, as the study spreads them."""

    def fit(seed: int, n_jobs: int) -> None:
        SymbolicClassifier(**parameters, random_state=seed, n_jobs=n_jobs).fit(task.X, task.y)

    def seconds(fits_at_once: int, n_jobs: int) -> float:
        began = time.perf_counter()
        with ThreadPoolExecutor(fits_at_once) as pool:
            list(pool.map(partial(fit, n_jobs=n_jobs), range(seeds)))
        return time.perf_counter() - began

    alone = seconds(1, 1)
    within, across = (f"{alone / seconds(*ways):.2f}x" for ways in ((1, 2), (2, 1)))
    print_row(f"{len(task.X):,} rows", "two threads in a fit", within, "two fits at once", across)


def our_throughput(task: Task, seed: int, exhaustive: bool) -> tuple[float, float]:
    """Node-rows of all programs bred, and the seconds of the whole fit."""
    model = SymbolicClassifier(**MID_RANGE, random_state=seed, exhaustive=exhaustive)
    seconds, _ = timed(lambda: model.fit(task.X, task.y))
    return sum(model.run_details_["average_length"]) * model.population_size * len(task.X), seconds


def operon_throughput(task: Task, seed: int) -> tuple[float, float]:
    """Operon does regression, and reports no lengths by generation. Its programs tend to grow, so
    the last generation's mean length, taken for all of them, should favour it."""
    model = SymbolicRegressor(
        allowed_symbols=OPERON_SYMBOLS, population_size=MID_RANGE["population_size"],
        generations=MID_RANGE["generations"], optimizer_iterations=0, n_threads=1,
        random_state=seed,
    )  # fmt: skip
    seconds, _ = timed(lambda: model.fit(np.asfortranarray(task.X), task.y.astype(float)))
    length = statistics.mean(each.Genotype.Length for each in model.individuals_)
    return model.stats_["evaluation_count"] * length * len(task.X), seconds


def compare_with_operon(task: Task, seeds: int) -> bool:
    print_row("engine", "G node-rows a second", "over Operon")
    rates = []
    for label, measure in (
        ("Operon", operon_throughput),
        ("raw: nothing skipped", partial(our_throughput, exhaustive=True)),
        ("effective: skipped work counted", partial(our_throughput, exhaustive=False)),
    ):
        node_rows, seconds = np.sum([measure(task, seed) for seed in range(seeds)], axis=0)
        rates.append(node_rows / seconds)
        print_row(label, f"{rates[-1] / 1e9:.2f}", f"{rates[-1] / rates[0]:.1f}x")
    return bool(rates[1] >= TARGET_OVER_OPERON * rates[0])


def main() -> int:
    parts = ["mid-range", "deepest", "sizes", "wide", "short", "defaults", "operon", "threads"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--seeds", type=int, default=20, help="of this engine")
    parser.add_argument("--gplearn-seeds", type=int, default=3, help="minutes each, at mid-range")
    options = parser.parse_args()
    task, seeds, once = machine_failures(), options.seeds, min(options.gplearn_seeds, 1)
    fit_formula(task.X, task.y, MID_RANGE | {"generations": 2}, engine="numba", seed=0)

    met = True
    print_row(
        "settings", "rows", "engine", "seeds", "mean seconds", "time over ours",
        "median held-out loss", "range", "median nodes",
    )  # fmt: skip
    if "mid-range" in options.only:
        met &= compare("mid-range", task, MID_RANGE, seeds, options.gplearn_seeds)
    if "deepest" in options.only:
        compare("deepest", task, DEEPEST, seeds, 0)
        compare("deepest, unscaled", machine_failures(scaled=False), DEEPEST, seeds, 0)
    if "sizes" in options.only:
        small, large = task.resized(500), task.resized(500_000)
        compare("mid-range", small, MID_RANGE, seeds, once)
        compare("mid-range", large, MID_RANGE, 1, 0)
        short = MID_RANGE | {"generations": 2, "population_size": 100, "tournament_size": 50}
        compare("2 generations of 100", large, short, 3, once)
    if "wide" in options.only:
        compare("mid-range, 1,000 columns", task.widened(1000), MID_RANGE, seeds, 0)
    if "short" in options.only:
        # Enough seeds of gplearn to tell a worse search from a less lucky one.
        short = MID_RANGE | {"generations": 15, "population_size": 100, "tournament_size": 50}
        compare("15 generations of 100", task.resized(500), short, 10 * seeds, seeds * once)
    if "defaults" in options.only:
        compare("gplearn's defaults", task, {}, seeds, once)
    if "operon" in options.only:
        met &= compare_with_operon(task, seeds=1)
    if "threads" in options.only:
        compare_threads(task, MID_RANGE, seeds)
        compare_threads(task.resized(500_000), MID_RANGE | {"generations": 10}, 2)
    return 0 if met else 1


if __name__ == "__main__":
    with threadpool_limits(1):
        sys.exit(main())
