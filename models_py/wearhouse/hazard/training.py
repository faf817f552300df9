"""Fit trees once for each fold, on the other folds' assets alone, and then on all of them."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wearhouse.hazard.attributes import learn_attributes
from wearhouse.hazard.boosting import MOST_ROUNDS, Inputs, Taming, boost_hazards, boost_life
from wearhouse.hazard.candidates import READOUTS, Feature, candidate_features
from wearhouse.hazard.clocks import find_meters, find_restless
from wearhouse.hazard.conditions import Conditions, find_conditions
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.hazard.selection import best_columns, screening_rows
from wearhouse.hazard.signals import Signal
from wearhouse.hazard.survival import Outcomes, count_lives
from wearhouse.hazard.trees import Outputs, Trees, with_attributes
from wearhouse.helpers import progress
from wearhouse.helpers.arrays import Flags

FINAL = 0
"""The fold that leaves no asset out."""
RESERVE = 1
"""The fold that leaves out the reserved assets."""
_FEWEST_REPAIRS = 5
_FEWEST_REPAIRED_FOLDS = 2
_CONDITION_ROWS = 20_000


@dataclass(frozen=True)
class Training:
    """The trees of each fold, and their out-of-fold outputs."""

    by_fold: dict[int, Trees]
    out_of_fold: Outputs
    """For each scoring point, by the trees that did not see its asset."""
    meters: list[Signal]


@dataclass(frozen=True)
class _Fold:
    """The points that a fold learns from and leaves out, and its own choice of features."""

    number: int
    learns: Flags
    left_out: Flags
    conditions: Conditions | None
    features: list[Feature]
    shared_values: Inputs
    columns: NDArray[np.intp]


def train_trees(fleet: Fleet, points: pa.Table) -> Training:
    """Fit each fold's trees and the final ones. A point with no weight is only scored."""
    out_of_fold = Outputs.zeros(len(points), fleet.settings)
    threads, meters = fleet.settings.thread_count, find_meters(fleet, points)
    # A fold's thread only waits for its two boosters, so that no core idles beside the last fold.
    with ThreadPoolExecutor(threads) as pool, ThreadPoolExecutor(threads) as by_folds:
        folds = list(_choose_features(fleet, points, meters, pool))
        advance, by_fold = progress.counter("Folds", len(folds)), {}

        def fit(fold: _Fold, rounds: Sequence[int] | None) -> Trees:
            trees, inputs = _fit(fleet, points, rounds, pool, fold)
            if len(inputs):
                out_of_fold.values[fold.left_out] = trees.outputs(inputs, fleet.settings).values
            by_fold[fold.number] = trees
            advance(1)
            return trees

        # The reserve has no say in when to stop, since it is also the test set.
        stopped = by_folds.map(partial(fit, rounds=None), [f for f in folds if f.number > RESERVE])
        counts = [[booster.num_trees() for booster in trees.boosters] for trees in stopped]
        rounds = np.median(counts, axis=0)
        # With all the assets, a few more trees pay than in any fold.
        rest = [fold for fold in folds if fold.number <= RESERVE]
        more = [(rounds * (1.15 if fold.number == FINAL else 1)).astype(int) for fold in rest]
        list(by_folds.map(fit, rest, more))
    return Training(by_fold, out_of_fold, meters)


def _fit(
    fleet: Fleet, points: pa.Table, rounds: Sequence[int] | None, pool: Executor, fold: _Fold
) -> tuple[Trees, Inputs]:
    """The fold's trees, and their inputs at the points that it leaves out.

    Without a number of `rounds` for each booster, those points decide when to stop.
    """
    settings, outcomes = fleet.settings, Outcomes.of(points)
    attributes = []
    if "attributes" not in settings.fleet.leave_out:
        attributes = learn_attributes(fleet.assets, points.filter(fold.learns), fleet.input_columns)
    inputs = with_attributes(fold.shared_values[:, fold.columns], attributes, fleet, points)
    categorical = [n for n, attribute in enumerate(attributes) if attribute.categories]
    watched = fold.left_out & (outcomes.weight > 0) & (rounds is None)
    hazard_rounds, life_rounds = [MOST_ROUNDS] * 2 if rounds is None else rounds
    taming = Taming.fit(inputs[fold.learns], categorical)

    def submit(boost: Callable[..., Any], own: Inputs, known: Outcomes, count: int) -> Future[Any]:
        training = own[fold.learns], known[fold.learns]
        left_out = (own[watched], known[watched]) if watched.any() else None
        return pool.submit(boost, training, left_out, count, categorical, settings)

    # The readouts of one life say much the same, so a long one must not drown out the others.
    # The calibration undoes the bias that this brings.
    lengths = points["readouts_in_life"].fill_null(1).to_numpy()
    by_life = replace(outcomes, weight=outcomes.weight / lengths)
    hazard = submit(boost_hazards, inputs, by_life, hazard_rounds)
    life, start = submit(boost_life, taming.of(inputs), outcomes, life_rounds).result()
    texts = hazard.result().model_to_string(), life.model_to_string()
    trees = Trees(attributes, fold.features, fold.conditions, *texts, start, taming)
    return trees, inputs[fold.left_out]


def _choose_features(
    fleet: Fleet, points: pa.Table, meters: list[Signal], pool: Executor
) -> Iterator[_Fold]:
    """Yield each fold with its features, the final fit last.

    Folds that find no operating conditions share their passes over the data.
    """
    settings, outcomes, fold_of = fleet.settings, Outcomes.of(points), points["fold"].to_numpy()
    learns = {n: (fold_of != n) & (outcomes.weight > 0) for n in [*np.unique(fold_of), FINAL]}
    candidates = candidate_features(
        fleet.signals,
        meters,
        find_restless(fleet, points),
        settings.fleet,
        is_dated=fleet.is_dated,
    )
    learned = np.flatnonzero(learns[FINAL])
    sample = learned[screening_rows(outcomes[learned], len(candidates), settings)]

    def screen(values: Inputs, fold: int) -> list[int]:
        rows = learns[fold][sample]
        best = best_columns(values[rows], outcomes[sample[rows]], settings)
        return sorted({candidates.index(READOUTS), *best})

    for conditions, group in groupby(learns, _conditions(fleet, points, learns).get):
        folds = list(group)
        chosen = [list(range(len(candidates)))] * len(folds)
        if len(candidates) > settings.fleet.max_features:
            values = fleet.features(points.take(sample), candidates, conditions)
            chosen = list(pool.map(partial(screen, values), folds))
        needed = sorted(set().union(*chosen))
        values = fleet.features(points, [candidates[n] for n in needed], conditions)
        for fold, own in zip(folds, chosen, strict=True):
            features, columns = [candidates[n] for n in own], np.searchsorted(needed, own)
            yield _Fold(fold, learns[fold], fold_of == fold, conditions, features, values, columns)


def _conditions(
    fleet: Fleet, points: pa.Table, learns: dict[int, Flags]
) -> dict[int, Conditions | None]:
    gauges = [Feature("levels", s.name, s.level) for s in fleet.signals if not s.is_counter]
    if not gauges or "conditions" in fleet.settings.fleet.leave_out:
        return {}
    seed = fleet.settings.seed
    rows = np.random.default_rng(seed).permutation(np.flatnonzero(learns[FINAL]))[:_CONDITION_ROWS]
    sample = points.take(rows)
    values, assets = fleet.features(sample, gauges).astype(float), sample["asset_id"].to_numpy()
    names = [gauge.series for gauge in gauges]
    return {
        fold: find_conditions(names, values[own[rows]], assets[own[rows]])
        for fold, own in learns.items()
    }


def obstacle_to_training(points: pa.Table, horizon: float) -> str | None:
    """Return the reason why no model can be learned from these points, or None."""
    near_repair = points.filter(pc.field("was_repaired") & (pc.field("time_left") <= horizon))
    repaired = count_lives(near_repair)
    if repaired < _FEWEST_REPAIRS:
        return (
            f"{'Too few' if repaired else 'No'} failures to learn from: {repaired} repairs "
            f"of training assets have a readout within {horizon:g} before them, and it takes "
            f"{_FEWEST_REPAIRS}. Add history, lengthen fleet.horizons, or check that the outcomes "
            "mark the repairs."
        )
    if pc.count_distinct(near_repair["fold"]).as_py() < _FEWEST_REPAIRED_FOLDS:
        return (
            "All failures among the training assets are of one asset, or of the reserved ones, and "
            "a model is tested on assets that it did not learn from. Add assets, or lower "
            "fleet.held_out_share."
        )
    if len(points.filter(pc.field("time_left") >= horizon)) == 0:
        return (
            f"No healthy readouts to learn from: none is known to lie more than {horizon:g} before "
            "a repair. Shorten fleet.horizons, which are in the unit of the time column."
        )
    return None
