"""Rank every candidate feature by a random forest's importance, fold by fold."""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer

from wearhouse.features.calculators import resolve_calculators
from wearhouse.hazard.selection import balanced_rows
from wearhouse.studies.cost_comparison import schemas
from wearhouse.studies.cost_comparison.study import WINDOW_SIZE, FeatureName, Study
from wearhouse.studies.resumable import Arrays, Store


def rank_features(study: Study, signals: pa.Table) -> pa.Table:
    """Return each fold's features by falling importance, with the top ones selected."""
    candidates = {fold: _candidates(study, signals, fold) for fold in study.folds}
    if missing := [fold for fold in study.folds if f"importance-{fold}" not in study.store]:
        _store_samples(study, {fold: candidates[fold] for fold in missing})
    work = {
        f"importance-{fold}": partial(_importance, study.store, fold, study.settings.seed)
        for fold in study.folds
    }
    study.store.complete("Forests", work, study.settings.thread_count)
    study.store.discard("sample-")

    signal_of = dict(zip(signals["series"].to_pylist(), signals["signal"].to_pylist(), strict=True))
    rows = []
    for fold, names in candidates.items():
        importance = study.store[f"importance-{fold}"]["importance"]
        for rank, position in enumerate(np.argsort(-importance, kind="stable"), 1):
            series, calculator = names[position]
            is_selected = rank <= study.comparison.top_features
            row = fold, rank, signal_of.get(series), series, calculator
            values = (*row, importance[position], is_selected)
            rows.append(dict(zip(schemas.IMPORTANCES.names, values, strict=True)))
    return pa.Table.from_pylist(rows, schemas.IMPORTANCES)


def _candidates(study: Study, signals: pa.Table, fold: int) -> list[FeatureName]:
    kept = signals.filter((pc.field("fold") == fold) & pc.field("is_kept"))["series"].to_pylist()
    calculators = resolve_calculators(study.comparison.features)
    return [*((series, c.label) for series in sorted(kept) for c in calculators), WINDOW_SIZE]


def _store_samples(study: Study, candidates: dict[int, list[FeatureName]]) -> None:
    """Store each fold's sample of features, from one pass over the readouts."""
    classes, samples = study.column("actual_class"), {}
    for fold in candidates:
        rows = study.training_rows(fold)
        size = study.comparison.importance_rows
        samples[fold] = rows[balanced_rows(classes[rows], size, study.settings.seed)]
    rows = np.unique(np.concatenate(list(samples.values())))
    names = sorted({name for fold_names in candidates.values() for name in fold_names})
    position = {name: column for column, name in enumerate(names)}
    values = study.features(study.windows.take(rows), names)
    for fold, sample in samples.items():
        columns = np.array([position[name] for name in candidates[fold]])
        cells = np.ix_(np.searchsorted(rows, sample), columns)
        study.store[f"sample-{fold}"] = {"features": values[cells], "classes": classes[sample]}


def _importance(store: Store, fold: int, seed: int) -> Arrays:
    sample = store[f"sample-{fold}"]
    features = SimpleImputer(strategy="median", keep_empty_features=True).fit_transform(
        sample["features"]
    )
    forest = RandomForestClassifier(random_state=seed).fit(features, sample["classes"])
    return {"importance": forest.feature_importances_}
