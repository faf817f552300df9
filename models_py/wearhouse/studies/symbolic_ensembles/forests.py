"""Random forests on the meta-dataset, one for each variation, tuned by RandomizedSearchCV."""

import json
from functools import partial

import numpy as np
import pyarrow as pa
from imblearn.pipeline import Pipeline
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import RandomizedSearchCV, StratifiedKFold, cross_val_predict

from wearhouse.settings.root import Settings
from wearhouse.settings.snapshots import Variation
from wearhouse.studies.resumable import Arrays, reason_of
from wearhouse.studies.symbolic_ensembles import schemas
from wearhouse.studies.symbolic_ensembles.gates import gate_scores
from wearhouse.studies.symbolic_ensembles.hyperparameters import FOREST_GRID
from wearhouse.studies.symbolic_ensembles.meta import Outputs
from wearhouse.studies.symbolic_ensembles.study import Study, seed_of
from wearhouse.studies.symbolic_ensembles.variations import balance, preparation


def forest_keys(study: Study, outputs: Outputs) -> dict[str, Variation]:
    """Return the variation of each of a problem's forests, by its key in the store."""
    settings = study.settings.snapshots.study
    depends_on = settings.model_dump(exclude={"forests"})
    return {outputs.problem.key("forest", v, depends_on): v for v in settings.forest_variations}


def fit_forests(study: Study, kept: pa.Table) -> pa.Table:
    """Tune a forest for each problem and variation. Return their scores and parameters."""
    work, rows = {}, {}
    for problem in study.problems:
        if outputs := Outputs.of(study, problem, kept):
            for key, variation in forest_keys(study, outputs).items():
                work[key] = partial(_attempt, outputs, variation, study.settings)
                rows[key] = problem.identity | {"scaler": variation[0], "oversampler": variation[1]}
    study.store.complete("Forests", work, study.settings.thread_count)
    described = [row | json.loads(study.store[key]["row"]) for key, row in rows.items()]
    return pa.Table.from_pylist(described, schemas.FORESTS)


def _attempt(outputs: Outputs, variation: Variation, settings: Settings) -> Arrays:
    try:
        return _fit(outputs, variation, settings)
    except (ValueError, RuntimeError) as error:
        return {"row": json.dumps({"reason": reason_of(error)})}


def _fit(outputs: Outputs, variation: Variation, settings: Settings) -> Arrays:
    """Tune one forest. Return its `row`, and its `tuning` and `scored` probabilities."""
    problem, study, tables = outputs.problem, settings.snapshots.study, outputs.tables
    seed = seed_of(settings.seed, problem.target, variation, "forest")
    inputs, labels = outputs.for_tuning(tables), problem.labels[outputs.tuning_rows]
    steps = preparation(variation, problem.is_held_out, seed)
    scaling, balanced, balanced_labels = balance(steps, inputs, labels)

    # Held out, scaling and oversampling are steps of the model, and so happen inside its folds.
    forest = ("forest", RandomForestClassifier(random_state=seed))
    folds = StratifiedKFold(study.budget.forest_folds, shuffle=True, random_state=seed)
    search = RandomizedSearchCV(
        Pipeline([*steps, forest] if problem.is_held_out else [forest]),
        {
            f"forest__{name}": values
            for name, values in (FOREST_GRID | study.forest_parameters).items()
        },
        n_iter=study.budget.forest_candidates,
        scoring="balanced_accuracy",
        cv=folds,
        random_state=seed,
        error_score="raise",
    )
    if problem.is_held_out:
        best = search.fit(inputs, labels).best_estimator_
        tuning = cross_val_predict(best, inputs, labels, cv=folds, method="predict_proba")[:, 1]
        views = [best.predict_proba(table[outputs.scored_rows])[:, 1] for table in tables]
        scored = np.mean(views, axis=0)
    else:
        search.fit(balanced, balanced_labels)
        tuning = scored = search.predict_proba(scaling.transform(inputs))[:, 1]

    parameters = {name.removeprefix("forest__"): v for name, v in search.best_params_.items()}
    row = gate_scores(labels, tuning - 0.5, is_balanced=problem.is_held_out)
    described = json.dumps(row | {"parameters": json.dumps(parameters, sort_keys=True)})
    return {"row": described, "tuning": tuning, "scored": scored}
