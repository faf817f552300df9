"""Check the estimator's parameters, and turn them into the rules of a search."""

import math
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

from wearhouse.symbolic.breeding import Grammar
from wearhouse.symbolic.evolution import Rules
from wearhouse.symbolic.functions import FUNCTIONS

_P_FULL = {"grow": 0.0, "half and half": 0.5, "full": 1.0}
_OPERATOR_SHARES = ("p_crossover", "p_subtree_mutation", "p_hoist_mutation", "p_point_mutation")
_LARGEST_CONSTANT = float(np.finfo(np.float32).max)
_ROUNDING = 1e-12


def rules_from(parameters: Mapping[str, Any], columns: int) -> Rules:
    """Validate the estimator's parameters. A ValueError names the first that is wrong."""

    def checked(name: str, expectation: str, is_valid: Any) -> Any:
        value = parameters[name]
        if not is_valid(value):
            raise ValueError(f"{name} must be {expectation}, not {value!r}.")
        return value

    def count(name: str) -> int:
        return int(checked(name, "a whole number above 0", lambda v: _is_whole(v) and v > 0))

    def share(name: str) -> float:
        return float(checked(name, "from 0 to 1", lambda v: _is_finite(v) and 0 <= v <= 1))

    for name, only in ("metric", "log loss"), ("transformer", "sigmoid"):
        checked(name, f"{only!r} (the search cannot call Python)", lambda v, only=only: v == only)
    checked("max_samples", "above 0 and at most 1", lambda v: _is_finite(v) and 0 < v <= 1)
    checked(
        "feature_names",
        f"None or {columns} strings",
        lambda v: v is None or (np.shape(v) == (columns,) and all(isinstance(n, str) for n in v)),
    )
    names = checked(
        "function_set",
        f"one or more names among {', '.join(FUNCTIONS)} (the search cannot call Python)",
        lambda v: _is_sequence(v) and len(v) and all(n in tuple(FUNCTIONS) for n in v),
    )
    const_range = checked(
        "const_range",
        "None or two numbers that single precision can hold",
        lambda v: v is None or _is_pair(v, lambda c: _is_finite(c) and abs(c) <= _LARGEST_CONSTANT),
    )
    init_depth = checked(
        "init_depth",
        "two whole numbers, the lesser first",
        lambda v: _is_pair(v, _is_whole) and 0 <= v[0] <= v[1],
    )
    method = checked("init_method", f"one of {list(_P_FULL)}", lambda v: v in list(_P_FULL))
    parsimony = checked(
        "parsimony_coefficient", "a number or 'auto'", lambda v: v == "auto" or _is_finite(v)
    )
    shares = tuple(map(share, _OPERATOR_SHARES))
    if sum(shares) > 1 + _ROUNDING:
        raise ValueError(f"{' + '.join(_OPERATOR_SHARES)} must be at most 1, not {sum(shares)}.")
    return Rules(
        grammar=Grammar.of(
            names, columns, const_range, init_depth, _P_FULL[method], share("p_point_replace")
        ),
        population_size=count("population_size"),
        generations=count("generations"),
        tournament_size=count("tournament_size"),
        operator_shares=shares,
        parsimony=None if parsimony == "auto" else float(parsimony),
        stopping_loss=float(checked("stopping_criteria", "a number", _is_finite)),
        exhaustive=bool(parameters["exhaustive"]),
    )


def _is_whole(value: Any) -> bool:
    return isinstance(value, Integral)


def _is_finite(value: Any) -> bool:
    return isinstance(value, Real) and math.isfinite(value)


def _is_sequence(value: Any) -> bool:
    return isinstance(value, tuple | list | np.ndarray)


def _is_pair(value: Any, is_valid: Any) -> bool:
    return _is_sequence(value) and len(value) == 2 and all(map(is_valid, value))
