"""Cross-validate every grid point. SQL prices the counts and picks the best."""

from collections import Counter

import pyarrow as pa

from wearhouse.studies.cost_comparison import schemas
from wearhouse.studies.cost_comparison.fitting import Fit, complete_fits
from wearhouse.studies.cost_comparison.study import Study


def cross_validate(study: Study, importances: pa.Table) -> pa.Table:
    """Return the confusion counts of each grid point and fold, or why its fit failed."""
    folds = range(1, study.comparison.folds + 1)
    fits = [
        (planned, Fit.of(planned, fold)) for planned in study.plan.to_pylist() for fold in folds
    ]
    complete_fits(study, importances, [fit for _, fit in fits])

    rows = []
    for planned, fit in fits:
        result = study.store[fit.key]
        row = planned | result | {"fold": fit.fold}
        if "reason" in result:
            rows.append(row)
            continue
        cells = Counter(zip(result["actual"], result["probabilities"].argmax(axis=1), strict=True))
        rows += [
            row | {"actual_class": actual, "predicted_class": predicted, "assets": assets}
            for (actual, predicted), assets in cells.items()
        ]
    return pa.Table.from_pylist(rows, schemas.FOLD_COUNTS)
