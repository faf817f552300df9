"""Fit trees once for each fold, on the other folds' assets alone, and then on all of them."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wearhouse import progress
from wearhouse.errors import WearhouseError
from wearhouse.fleet.attributes import learn_attributes
from wearhouse.fleet.boosting import (
    HAZARD_TREES,
    LIFE_TREES,
    MOST_ROUNDS,
    Inputs,
    Rows,
    boost,
    hazard_rows,
    life_rows,
)
from wearhouse.fleet.candidates import Feature, candidate_features
from wearhouse.fleet.conditions import Conditions, find_conditions
from wearhouse.fleet.fleet_data import Fleet
from wearhouse.fleet.selection import best_columns, screening_rows
from wearhouse.fleet.survival import Flags, Outcomes
from wearhouse.fleet.trees import Outputs, Trees, with_attributes

FINAL = 0
"""The fold that leaves no asset out."""
_FEWEST_REPAIRS = 5
_FEWEST_REPAIRED_ASSETS = 2
_CONDITION_ROWS = 20_000


@dataclass(frozen=True)
class Training:
    trees: Trees
    out_of_fold: Outputs
    """For each moment, by the trees that did not see its asset."""
    by_fold: dict[int, Trees]


@dataclass(frozen=True)
class _Fold:
    """The moments that a fold learns from and leaves out, and its own choice of features."""

    number: int
    learns: Flags
    left_out: Flags
    conditions: Conditions | None
    features: list[Feature]
    shared_values: Inputs
    columns: NDArray[np.intp]


def train_trees(fleet: Fleet, moments: pa.Table) -> Training:
    """A moment with no weight is not learned from, only scored out of fold."""
    require_both_outcomes(moments, fleet.settings.fleet.horizons[-1])
    horizons = len(fleet.settings.fleet.horizons)
    out_of_fold = Outputs(np.empty((len(moments), horizons)), np.empty(len(moments)))
    threads = fleet.settings.thread_count
    # A fold's thread only waits for its two boosters, so that no core idles beside the last fold.
    with ThreadPoolExecutor(threads) as pool, ThreadPoolExecutor(threads) as by_folds:
        *folds, final = _choose_features(fleet, moments, pool)
        advance, rounds, by_fold = progress.counter("Folds", len(folds)), [], {}
        fits = by_folds.map(partial(_fit, fleet, moments, [MOST_ROUNDS] * 2, pool), folds)
        for fold, (trees, inputs) in zip(folds, fits, strict=True):
            scored = trees.outputs(inputs, fleet.settings)
            out_of_fold.hazard_logits[fold.left_out] = scored.hazard_logits
            out_of_fold.life[fold.left_out] = scored.life
            rounds.append([booster.num_trees() for booster in trees.boosters])
            by_fold[fold.number] = trees
            advance(1)
        # With all the assets, a few more trees pay than in any fold.
        final_rounds = (np.median(rounds, axis=0) * 1.15).astype(int).tolist()
        trees, _ = _fit(fleet, moments, final_rounds, pool, final)
        return Training(trees, out_of_fold, by_fold)


def _fit(
    fleet: Fleet, moments: pa.Table, rounds: list[int], pool: Executor, fold: _Fold
) -> tuple[Trees, Inputs]:
    """The fold's trees, and their inputs at the moments that it leaves out."""
    settings, outcomes = fleet.settings, Outcomes.of(moments)
    is_own = pc.is_in(fleet.assets["asset_id"], moments["asset_id"].filter(fold.learns))
    attributes = []
    if "attributes" not in settings.fleet.leave_out:
        attributes = learn_attributes(fleet.assets.filter(is_own), fleet.input_columns)
    inputs = with_attributes(fold.shared_values[:, fold.columns], attributes, fleet, moments)
    categorical = [n for n, attribute in enumerate(attributes) if attribute.categories]
    watched = fold.left_out & (outcomes.weight > 0)

    def fit(parameters: dict[str, Any], rows: Callable[..., Rows], count: int) -> str:
        training = rows(inputs[fold.learns], outcomes[fold.learns], settings)
        left_out = rows(inputs[watched], outcomes[watched], settings) if watched.any() else None
        return boost(parameters, training, left_out, count, categorical, settings).model_to_string()

    hazard, life = pool.map(fit, (HAZARD_TREES, LIFE_TREES), (hazard_rows, life_rows), rounds)
    is_healthy = fold.learns & (outcomes.time_left > settings.fleet.horizons[-1])
    usual = pd.DataFrame(inputs[np.flatnonzero(is_healthy)[::10]], dtype=float).median().tolist()
    trees = Trees(attributes, fold.features, fold.conditions, usual, hazard, life)
    return trees, inputs[fold.left_out]


def _choose_features(fleet: Fleet, moments: pa.Table, pool: Executor) -> Iterator[_Fold]:
    """The final fit comes last. Folds that find no conditions share their passes over the data."""
    settings, outcomes, fold_of = fleet.settings, Outcomes.of(moments), moments["fold"].to_numpy()
    learns = {n: (fold_of != n) & (outcomes.weight > 0) for n in [*np.unique(fold_of), FINAL]}
    candidates = candidate_features(fleet.signals, settings.fleet)
    learned = np.flatnonzero(learns[FINAL])
    sample = learned[screening_rows(outcomes[learned], len(candidates), settings)]

    def screen(values: Inputs, fold: int) -> list[int]:
        rows = learns[fold][sample]
        return best_columns(values[rows], outcomes[sample[rows]], settings)

    for conditions, group in groupby(learns, _conditions(fleet, moments, learns).get):
        folds = list(group)
        chosen = [list(range(len(candidates)))] * len(folds)
        if len(candidates) > settings.fleet.max_features:
            values = fleet.features(moments.take(sample), candidates, conditions)
            chosen = list(pool.map(partial(screen, values), folds))
        needed = sorted(set().union(*chosen))
        values = fleet.features(moments, [candidates[n] for n in needed], conditions)
        for fold, own in zip(folds, chosen, strict=True):
            features, columns = [candidates[n] for n in own], np.searchsorted(needed, own)
            yield _Fold(fold, learns[fold], fold_of == fold, conditions, features, values, columns)


def _conditions(
    fleet: Fleet, moments: pa.Table, learns: dict[int, Flags]
) -> dict[int, Conditions | None]:
    gauges = [Feature("levels", s.name, s.level) for s in fleet.signals if not s.is_counter]
    if not gauges or "conditions" in fleet.settings.fleet.leave_out:
        return {}
    seed = fleet.settings.seed
    rows = np.random.default_rng(seed).permutation(np.flatnonzero(learns[FINAL]))[:_CONDITION_ROWS]
    sample = moments.take(rows)
    values, assets = fleet.features(sample, gauges).astype(float), sample["asset_id"].to_numpy()
    names = [gauge.series for gauge in gauges]
    return {
        fold: find_conditions(names, values[own[rows]], assets[own[rows]])
        for fold, own in learns.items()
    }


def require_both_outcomes(moments: pa.Table, horizon: float) -> None:
    learned = moments.filter(pc.field("weight") > 0)
    near_repair = learned.filter(pc.field("actual_class") > 0)
    repaired = len(near_repair.group_by(["asset_id", "life"]).aggregate([]))
    if repaired < _FEWEST_REPAIRS:
        raise WearhouseError(
            f"{'Too few' if repaired else 'No'} failures to learn from: {repaired} repairs "
            f"of training assets have a readout within {horizon:g} before them, and it takes "
            f"{_FEWEST_REPAIRS}. Add history, lengthen fleet.horizons, or check that the outcomes "
            "mark the repairs."
        )
    if pc.count_distinct(near_repair["asset_id"]).as_py() < _FEWEST_REPAIRED_ASSETS:
        raise WearhouseError(
            "All failures among the training assets are of one asset, and a model is tested on "
            "assets that it did not learn from. Add assets, or lower fleet.held_out_share."
        )
    if not len(learned.filter(pc.field("actual_class") == 0)):
        raise WearhouseError(
            f"No healthy readouts to learn from: none is known to lie more than {horizon:g} before "
            "a repair. Shorten fleet.horizons, which are in the unit of the time column."
        )
