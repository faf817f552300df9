"""Search each variation for formulas: one from each fold, redrawn until they pass."""

import json
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from sklearn.model_selection import StratifiedKFold, train_test_split

from wearhouse.helpers.arrays import Flags, Floats
from wearhouse.settings.root import Settings
from wearhouse.settings.snapshots import Variation
from wearhouse.studies.resumable import Arrays, reason_of
from wearhouse.studies.symbolic_ensembles import schemas
from wearhouse.studies.symbolic_ensembles.gates import gate_scores, lowest_mean
from wearhouse.studies.symbolic_ensembles.hyperparameters import as_numbers, draw_formula_parameters
from wearhouse.studies.symbolic_ensembles.study import TEST, Problem, Study, seed_of
from wearhouse.studies.symbolic_ensembles.variations import balance, preparation
from wearhouse.symbolic.engines import fit_formula
from wearhouse.symbolic.formula import Formula

Labelled = tuple[Floats, Flags]
_LARGEST_OUTPUT = 1e30


@dataclass(frozen=True)
class _Fold:
    training: Labelled
    validation: Labelled
    test: Labelled | None
    """None unless the protocol is `as_published`, which lets test rows into the search."""
    real_rows: Floats
    """All of the problem's rows, scaled as this fold's formula expects."""


def search_formulas(study: Study) -> pa.Table:
    """Evolve formulas for each problem and variation. Return a row per draw and fold."""
    searches = {
        problem.key("formulas", variation): (problem, variation)
        for problem in study.problems
        for variation in study.settings.snapshots.study.formula_variations
    }
    work = {
        key: partial(_search, *search, study.names, study.settings)
        for key, search in searches.items()
    }
    study.store.complete("Variations", work, study.settings.thread_count)
    rows = [
        problem.identity | {"scaler": scaler, "oversampler": oversampler} | row
        for key, (problem, (scaler, oversampler)) in searches.items()
        for row in json.loads(study.store[key]["rows"])
    ]
    return pa.Table.from_pylist(rows, schemas.DRAWS)


def _search(problem: Problem, variation: Variation, names: list[str], settings: Settings) -> Arrays:
    """Redraw until a draw passes. Return all `rows`, and the best's `outputs` [fold, row]."""
    study = settings.snapshots.study
    seed = seed_of(settings.seed, problem.target, variation)
    split = _split_first if problem.is_held_out else _oversample_first
    draws: list[tuple[float, list[Formula], list[dict[str, Any]]]] = []
    try:
        folds = split(problem, variation, settings, seed)
        while len(draws) < study.budget.draws and not (draws and draws[-1][0] > study.pass_above):
            draws.append(_draw(problem, folds, names, settings, seed_of(seed, len(draws))))
    except (ValueError, TypeError, RuntimeError) as error:
        return {"rows": json.dumps([{"reason": reason_of(error)}])}

    chosen = max(draws, key=lambda draw: draw[0])
    rows = [
        row | {"draw": n, "is_chosen": draw is chosen, "has_passed": draw[0] > study.pass_above}
        for n, draw in enumerate(draws, 1)
        for row in draw[2]
    ]
    outputs = [_outputs(f, fold.real_rows) for f, fold in zip(chosen[1], folds, strict=True)]
    return {"rows": json.dumps(rows), "outputs": np.array(outputs, np.float32)}


def _draw(
    problem: Problem, folds: list[_Fold], names: list[str], settings: Settings, seed: int
) -> tuple[float, list[Formula], list[dict[str, Any]]]:
    """The weakest mean metric of one set of hyperparameters, its formulas and their rows."""
    fixed = settings.snapshots.study.formula_parameters
    parameters = draw_formula_parameters(seed) | {
        name: tuple(value) if isinstance(value, list) else value for name, value in fixed.items()
    }

    def scores(formula: Formula, rows: Labelled) -> dict[str, float]:
        return gate_scores(rows[1], _outputs(formula, rows[0]), is_balanced=problem.is_held_out)

    formulas, validated = [], []
    rows: list[dict[str, Any]] = []
    for number, fold in enumerate(folds, 1):
        formula = fit_formula(
            *fold.training, parameters, engine=settings.engine, seed=seed_of(seed, number)
        )
        negatives, positives = np.bincount(fold.training[1]).tolist()
        formulas.append(formula)
        validated.append(scores(formula, fold.validation))
        rows.append(
            (scores(formula, fold.test) if fold.test else validated[-1])
            | {"fold": number, "hyperparameters": as_numbers(parameters)}
            | {"training_negatives": negatives, "training_positives": positives}
            | {"formula": str(formula), "readable": formula.display(names), "nodes": formula.nodes}
        )
    return min(lowest_mean(validated), lowest_mean(rows)), formulas, rows


def _outputs(formula: Formula, inputs: Floats) -> Floats:
    return np.nan_to_num(formula.evaluate(inputs)).clip(-_LARGEST_OUTPUT, _LARGEST_OUTPUT)


def _split_first(
    problem: Problem, variation: Variation, settings: Settings, seed: int
) -> list[_Fold]:
    folds = []
    for number in range(1, settings.snapshots.study.folds + 1):
        is_left_out = problem.folds == number
        is_training = ~is_left_out & (problem.folds != TEST)
        scaling, inputs, labels = balance(
            preparation(variation, True, seed),
            problem.inputs[is_training],
            problem.labels[is_training],
        )
        scaled = scaling.transform(problem.inputs)
        validation = scaled[is_left_out], problem.labels[is_left_out]
        folds.append(_Fold((inputs, labels), validation, None, scaled))
    return folds


def _oversample_first(
    problem: Problem, variation: Variation, settings: Settings, seed: int
) -> list[_Fold]:
    study = settings.snapshots.study
    steps = preparation(variation, False, seed)
    scaling, inputs, labels = balance(steps, problem.inputs, problem.labels)
    inputs, test_inputs, labels, test_labels = train_test_split(
        inputs, labels, test_size=study.test_share, random_state=seed
    )
    scaled = scaling.transform(problem.inputs)
    return [
        _Fold((inputs[a], labels[a]), (inputs[b], labels[b]), (test_inputs, test_labels), scaled)
        for a, b in StratifiedKFold(study.folds).split(inputs, labels)
    ]
