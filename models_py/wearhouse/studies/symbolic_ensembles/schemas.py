"""The study's tables, apart from the code that fills them: a plain build needs only their shape."""

import pyarrow as pa

_TEXT, _WHOLE, _COUNT, _NUMBER = pa.string(), pa.int32(), pa.int64(), pa.float64()
_TARGET = {"protocol": _TEXT, "target": _TEXT}
_VARIATION = _TARGET | {"scaler": _TEXT, "oversampler": _TEXT}
METRICS = ("accuracy", "auc", "precision", "recall", "f1")
COUNTS = ("true_negatives", "false_positives", "false_negatives", "true_positives")
_SCORES = dict.fromkeys(METRICS, _NUMBER) | dict.fromkeys(COUNTS, _COUNT)

DRAWS = pa.schema(
    _VARIATION
    | {"draw": _WHOLE, "fold": _WHOLE, "is_chosen": pa.bool_(), "has_passed": pa.bool_()}
    | {"hyperparameters": pa.map_(_TEXT, _NUMBER)}
    | {"training_negatives": _COUNT, "training_positives": _COUNT}
    | {"formula": _TEXT, "readable": _TEXT, "nodes": _WHOLE}
    | _SCORES
    | {"reason": _TEXT}
)
FORESTS = pa.schema(_VARIATION | {"parameters": _TEXT} | _SCORES | {"reason": _TEXT})
TALLIES = pa.schema(
    _TARGET
    | {
        "method": _TEXT,
        "purpose": _TEXT,
        "score": _NUMBER,
        "positives": _COUNT,
        "negatives": _COUNT,
    }
)
