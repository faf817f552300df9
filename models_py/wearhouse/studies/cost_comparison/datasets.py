"""The rows that each strategy trains on and is scored on, imputed, scaled and resampled."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from wearhouse.settings.root import Settings
from wearhouse.studies.cost_comparison.strategies import (
    STRATEGIES,
    SYNTHETIC,
    Rows,
    downsample,
    oversample,
)
from wearhouse.studies.cost_comparison.study import FeatureName, Study
from wearhouse.studies.resumable import Arrays, reason_of

BULKY = "data-"


def dataset_key(strategy: str, fold: int) -> str:
    """Return the key under which a strategy's data set for a fold is stored."""
    return f"{BULKY}{strategy}-{fold}"


def prepare_datasets(
    study: Study, importances: pa.Table, wanted: Collection[tuple[str, int]]
) -> None:
    """Store a data set for each strategy and fold. All of it is learned from the training rows."""
    missing = sorted(pair for pair in wanted if dataset_key(*pair) not in study.store)
    if not missing:
        return
    selected = {fold: _selected(importances, fold) for _, fold in missing}
    names = sorted({name for fold_names in selected.values() for name in fold_names})
    table = study.store.folder / f"{BULKY}features.npy"
    np.save(table, study.features(study.windows, names))
    work = {
        dataset_key(strategy, fold): partial(
            _dataset,
            table,
            np.array([names.index(name) for name in selected[fold]]),
            study.training_rows(fold),
            study.scored_rows(fold),
            study.windows.select(["asset_number", "readout_number", "actual_class"]),
            strategy,
            study.settings,
        )
        for strategy, fold in missing
    }
    study.store.complete("Training sets", work, study.settings.thread_count)
    table.unlink()


def published_fold(whole: Arrays, fold: int, settings: Settings) -> Arrays:
    """Split resampled rows by plain k-fold, as the paper does. Score assets' last windows."""
    splitter = KFold(settings.fleet.comparison.folds, shuffle=True, random_state=settings.seed)
    train, left_out = list(splitter.split(whole["classes"]))[fold - 1]
    real = left_out[whole["assets"][left_out] != SYNTHETIC]
    latest_first = real[np.argsort(-whole["readouts"][real], kind="stable")]
    scored = latest_first[np.unique(whole["assets"][latest_first], return_index=True)[1]]
    return {
        "features": whole["features"][train],
        "classes": whole["classes"][train],
        "scored_features": whole["features"][scored],
        "scored_classes": whole["classes"][scored],
    }


def _selected(importances: pa.Table, fold: int) -> list[FeatureName]:
    rows = importances.filter((pc.field("fold") == fold) & pc.field("is_selected")).sort_by("rank")
    return [(row["series"], row["calculator"]) for row in rows.to_pylist()]


def _dataset(
    table: Path,
    columns: Rows,
    training: Rows,
    scored: Rows,
    windows: pa.Table,
    strategy_name: str,
    settings: Settings,
) -> Arrays:
    strategy, stored = STRATEGIES[strategy_name], np.load(table, mmap_mode="r")
    assets, readouts, all_classes = (column.fill_null(-1).to_numpy() for column in windows.columns)
    imputer = SimpleImputer(strategy="median", keep_empty_features=True, copy=False)
    scaler = make_pipeline(imputer, StandardScaler(copy=False))
    try:
        rows = training[downsample(strategy, all_classes[training], settings)]
        features, classes = scaler.fit_transform(stored[np.ix_(rows, columns)]), all_classes[rows]
        scored_features = scaler.transform(stored[np.ix_(scored, columns)])
        origins = np.arange(len(rows))
        if strategy.oversamples:
            features, classes, origins = oversample(features, classes, settings.seed)
    except ValueError as error:
        return {"reason": reason_of(error)}
    return {
        "features": features,
        "classes": classes,
        "assets": np.where(origins == SYNTHETIC, SYNTHETIC, assets[rows[origins]]),
        "readouts": readouts[rows[origins]],
        "scored_features": scored_features,
        "scored_classes": all_classes[scored],
    }
