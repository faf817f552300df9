"""The deployed model's tables, apart from the code that fills them."""

import pyarrow as pa

_TEXT, _NUMBER = pa.string(), pa.float64()

MODEL = pa.schema(dict.fromkeys(("trees", "calibration", "scales", "prior"), _TEXT))
SCORES = pa.schema(
    {"asset_id": _TEXT, "readout_number": pa.int64(), "probabilities": pa.large_list(_NUMBER)}
    | dict.fromkeys(("remaining_life", "remaining_life_low", "remaining_life_high"), _NUMBER)
)
HELD_OUT = pa.schema([*SCORES, ("capped_life", _NUMBER), ("life_weight", _NUMBER)])
REASONS = pa.schema(
    {"asset_id": _TEXT, "rank": pa.int32(), "signal": _TEXT, "reason": _TEXT, "log_odds": _NUMBER}
)
IMPORTANCE = pa.schema(
    {"signal": _TEXT, "measure": _TEXT, "risk_share": _NUMBER, "life_share": _NUMBER}
)
