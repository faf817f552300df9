"""Run calculators through tsfresh's own functions, one window at a time.

tsfresh takes seconds to import, so it is loaded on first use.
"""

import threading
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wearhouse.features.calculator import Calculator

NEEDS_TIMESTAMPS = "linear_trend_timewise"

# How calculators refuse a window that is too short or too flat for them.
_UNDEFINED = (ArithmeticError, IndexError, ValueError)
# Warning filters belong to the whole process.
_ONE_AT_A_TIME = threading.Lock()


@cache
def defaults() -> dict[str, Sequence[Mapping[str, Any]]]:
    """Return tsfresh's default parameters for each usable calculator, by name."""
    from tsfresh.feature_extraction import ComprehensiveFCParameters

    return {
        name: parameters or [{}]
        for name, parameters in ComprehensiveFCParameters().items()
        if name != NEEDS_TIMESTAMPS
    }


def efficient_names() -> list[str]:
    """Return the calculators of tsfresh's efficient set."""
    return [name for name in defaults() if not hasattr(_function(name), "high_comp_cost")]


@cache
def check_parameters(calculator: Calculator) -> None:
    """Raise ValueError unless the parameters have the right names and work on a sample window."""
    expected = dict(Calculator.of(calculator.name, defaults()[calculator.name][0]).parameters)
    given = dict(calculator.parameters)
    if given.keys() != expected.keys():
        rule = f"parameters such as {expected}" if expected else "no parameters"
        raise ValueError(f"{calculator.name} takes {rule}; got {given}")
    try:
        with _quiet():
            _call(np.random.default_rng(0).normal(size=64), [calculator])
    except Exception as error:  # tsfresh has no error type of its own for a bad parameter.
        reason = " ".join(str(error).split()) or type(error).__name__
        raise ValueError(f"{calculator.name} cannot run with {given}: {reason}") from None


def compute(
    windows: Iterable[NDArray[np.float64]],
    calculators: Mapping[int, Calculator],
    out: NDArray[np.float64],
) -> None:
    """Compute each column's calculator with tsfresh, into `out[column, window]`."""
    # Calculators of one name share work, such as one Fourier transform for all its coefficients.
    families: dict[str, dict[int, Calculator]] = {}
    for column, calculator in calculators.items():
        families.setdefault(calculator.name, {})[column] = calculator
    calls = [(list(family), list(family.values())) for family in families.values()]
    with _quiet():
        for position, window in enumerate(windows):
            for columns, family in calls:
                out[columns, position] = _call_or_nan(window, family) if len(window) else np.nan
    for column in calculators:
        out[column, np.isinf(out[column])] = np.nan


def _call_or_nan(window: NDArray[np.float64], family: list[Calculator]) -> list[float]:
    try:
        return _call(window, family)
    except _UNDEFINED:
        if len(family) == 1:
            return [np.nan]
        # One undefined feature must not take its siblings with it.
        return [_call_or_nan(window, [calculator])[0] for calculator in family]


def _call(window: NDArray[np.float64], family: list[Calculator]) -> list[float]:
    name = family[0].name
    function = _function(name)
    parameters = [dict(calculator.parameters) for calculator in family]
    if function.fctype == "simple":
        if getattr(function, "input", None) == "pd.Series":
            import pandas as pd

            window = pd.Series(window)
        return [float(function(window, **each)) for each in parameters]
    if name == "partial_autocorrelation":
        # tsfresh gives NaN for lag 0 unless a higher lag is asked for in the same call.
        parameters.append({"lag": 1})
    results = {f"{name}__{key}": value for key, value in function(window, param=parameters)}
    return [float(results[calculator.label]) for calculator in family]


@cache
def _function(name: str) -> Any:
    from tsfresh.feature_extraction import feature_calculators

    return getattr(feature_calculators, name)


@contextmanager
def _quiet() -> Iterator[None]:
    """Silence tsfresh's warnings about short and constant windows, which are routine here."""
    defaults()  # Importing tsfresh adds warning filters, which must not override ours.
    with _ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        yield
