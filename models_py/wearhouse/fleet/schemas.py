"""The deployed model's tables, apart from the code that fills them."""

import pyarrow as pa

_TEXT, _NUMBER = pa.string(), pa.float64()

MODEL = pa.schema(dict.fromkeys(("trees", "calibration", "scales", "prior"), _TEXT))
SCORES = pa.schema(
    {"asset_id": _TEXT, "readout_number": pa.int64(), "probabilities": pa.large_list(_NUMBER)}
    | dict.fromkeys(("remaining_life", "remaining_life_low", "remaining_life_high"), _NUMBER)
)
DEPLOYED = pa.schema([*MODEL, ("version", pa.int32()), ("scoring_key", _TEXT)])
MOMENT = pa.schema(
    dict.fromkeys(("life", "actual_class", "fold"), pa.int64())
    | dict.fromkeys(("age", "time_left", "weight", "share_of_asset"), _NUMBER)
    | dict.fromkeys(("was_repaired", "is_replayed", "is_reserved"), pa.bool_())
)
HELD_OUT = pa.schema([*SCORES, *MOMENT, ("capped_life", _NUMBER), ("life_weight", _NUMBER)])
TRIAL = pa.schema(
    {"actual_class": pa.int64(), "weight": _NUMBER}
    | {"probabilities": pa.large_list(_NUMBER), "is_rival": pa.bool_()}
)
REASON = pa.struct({"rank": pa.int32(), "signal": _TEXT, "reason": _TEXT, "log_odds": _NUMBER})
EXPLAINED = pa.schema([*SCORES, ("reasons", pa.list_(REASON))])
IMPORTANCE = pa.schema(
    {"signal": _TEXT, "measure": _TEXT, "risk_share": _NUMBER, "life_share": _NUMBER}
)
