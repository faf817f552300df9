"""The tables that learning gives, apart from the code that fills them."""

import pyarrow as pa

_TEXT, _NUMBER, _COUNT = pa.string(), pa.float64(), pa.int64()

TABLES = {
    "rules": pa.schema(
        dict.fromkeys(("target", "formula", "formula_sql"), _TEXT)
        | {"nodes": pa.int32(), "is_deployed": pa.bool_()}
        | dict.fromkeys(("cv_f1", "cv_cost", "training_f1"), _NUMBER)
        | {"fired_sql": _TEXT, "macro": _TEXT, "inputs": pa.list_(_TEXT)}
    ),
    "conditions": pa.schema(
        {"target": _TEXT, "alternative": pa.int32(), "position": pa.int32()}
        | dict.fromkeys(("condition", "condition_sql", "term", "term_sql", "comparison"), _TEXT)
        | {"threshold": _NUMBER}
    ),
    "tallies": pa.schema(
        {"target": _TEXT, "method": _TEXT}
        | dict.fromkeys(("true_positives", "false_positives"), _COUNT)
        | dict.fromkeys(("false_negatives", "true_negatives"), _COUNT)
        | {"auc": _NUMBER, "cost": _NUMBER, "note": _TEXT}
    ),
}

FLEET_RULES = pa.schema(
    {"formula": _TEXT, "formula_sql": _TEXT, "nodes": pa.int32(), "is_chosen": pa.bool_()}
    | {"predicted_class": pa.int32(), "cv_saving": _NUMBER}
)
RULE_DECISIONS = pa.schema(
    {"asset_id": _TEXT, "readout_number": _COUNT, "predicted_class": pa.int32()}
)
