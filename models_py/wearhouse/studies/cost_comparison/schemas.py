"""The study's tables, apart from the code that fills them: a plain build needs only their shape."""

import pyarrow as pa

_TEXT, _WHOLE, _COUNT, _NUMBER = pa.string(), pa.int32(), pa.int64(), pa.float64()
_MODEL = {"protocol": _TEXT, "strategy": _TEXT, "algorithm": _TEXT}
_GRID_POINT = _MODEL | {"grid_point": _WHOLE, "parameters": _TEXT, "max_rows": _COUNT}

PLAN = pa.schema(_GRID_POINT)
SIGNALS = pa.schema(
    {
        "fold": _WHOLE,
        "signal": _TEXT,
        "series": _TEXT,
        "is_kept": pa.bool_(),
        "correlated_with": _TEXT,
        "correlation": _NUMBER,
    }
)
IMPORTANCES = pa.schema(
    {
        "fold": _WHOLE,
        "rank": _WHOLE,
        "signal": _TEXT,
        "series": _TEXT,
        "calculator": _TEXT,
        "importance": _NUMBER,
        "is_selected": pa.bool_(),
    }
)
FOLD_COUNTS = pa.schema(
    _GRID_POINT
    | {"fold": _WHOLE, "actual_class": _WHOLE, "predicted_class": _WHOLE, "assets": _COUNT}
    | {"training_rows": _COUNT, "available_rows": _COUNT, "reason": _TEXT}
)
SCORES = pa.schema(
    _MODEL
    | {"asset_id": _TEXT, "readout_number": _COUNT}
    | {"own_probabilities": pa.large_list(_NUMBER), "probabilities": pa.large_list(_NUMBER)}
    | {"training_rows": _COUNT, "available_rows": _COUNT, "reason": _TEXT}
)
