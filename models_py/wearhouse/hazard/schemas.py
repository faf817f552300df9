"""The deployed model's tables, apart from the code that fills them."""

import pyarrow as pa

_TEXT, _NUMBER, _WHOLE, _FLAG = pa.string(), pa.float64(), pa.int64(), pa.bool_()
_NUMBERS = pa.large_list(_NUMBER)
_READOUT = {"asset_id": _TEXT, "readout_number": _WHOLE}

MODEL = pa.schema(
    dict.fromkeys(
        ("trees", "calibration", "new_life", "norms", "scales", "cut_correction", "prior"), _TEXT
    )
)
DEPLOYED = pa.schema([*MODEL, ("version", pa.int32()), ("scoring_key", _TEXT)])
IMPORTANCE = pa.schema(
    {"signal": _TEXT, "measure": _TEXT, "risk_share": _NUMBER, "life_share": _NUMBER}
)

READINGS = pa.schema(
    {"probabilities": _NUMBERS}
    | dict.fromkeys(("remaining_life", "remaining_life_low", "remaining_life_high"), _NUMBER)
    | dict.fromkeys(("next_hazard", "least_hazard"), _NUMBER)
)
"""What is read off a curve."""
CURVES = pa.schema(
    [("asset_id", _TEXT), *READINGS, ("risks", _NUMBERS), ("running_times", _NUMBERS)]
)
BENCHMARK = pa.schema(_READOUT | {"probabilities": _NUMBERS, "remaining_life": _NUMBER})

POINT = pa.schema(
    _READOUT
    | dict.fromkeys(("life", "actual_class", "fold"), _WHOLE)
    | dict.fromkeys(("time_left", "weight", "share_of_asset"), _NUMBER)
    | {"was_repaired": _FLAG}
)
HELD_OUT = pa.schema(
    [
        *POINT,
        *READINGS,
        ("curve_probabilities", _NUMBERS),
        ("capped_life", _NUMBER),
        ("life_weight", _NUMBER),
    ]
)
"""Out-of-fold scores of the training points. Its `probabilities` are corrected for cuts."""
REVIEW = pa.schema(
    _READOUT
    | dict.fromkeys(("cutoff", "life", "fold"), _WHOLE)
    | dict.fromkeys(("reviewed_at", "quiet_for", "age", "time_left"), _NUMBER)
    | dict.fromkeys(("running_time", "stands_for", "weight"), _NUMBER)
    | dict.fromkeys(("is_later", "is_renewed"), _FLAG)
    | dict.fromkeys(("has_failed", "was_replaced", "is_still_replaced"), _FLAG)
)
REVIEWS = pa.schema([*REVIEW, *READINGS])
TRIAL = pa.schema([*REVIEWS, ("is_champion", _FLAG)])
TRAININGS = pa.schema({"cutoff": pa.int32(), "known_until": _NUMBER})

_MEASURED = {"signal": _TEXT, "measure": _TEXT, "value": _NUMBER}
REASON = pa.struct(
    {"rank": pa.int32(), "reason": _TEXT, "log_odds": _NUMBER}
    | _MEASURED
    | {"usual_low": _NUMBER, "usual_high": _NUMBER}
)
SCORES = pa.schema(_READOUT | {"outputs": _NUMBERS, "reasons": pa.list_(REASON)})
TRENDS = pa.schema(_READOUT | {"failure_risk": _NUMBER, "measures": pa.list_(pa.struct(_MEASURED))})
