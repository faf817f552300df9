"""Turn the feature list of the settings into calculators. Light to import."""

import difflib
from collections.abc import Mapping, Sequence
from typing import Any

from wearhouse.features import tsfresh_engine
from wearhouse.features.calculator import Calculator
from wearhouse.features.catalogue import KERNELS, MINIMAL

__all__ = ["Calculator", "check_calculator", "resolve_calculators"]

_SETS = {
    "minimal": lambda: MINIMAL,
    "fast": lambda: list(KERNELS),
    "efficient": tsfresh_engine.efficient_names,
}


def resolve_calculators(spec: Sequence[str | Mapping[str, Any]]) -> list[Calculator]:
    """Expand set names, bare names and `{name: parameters}` items, in order and without repeats.

    Raises ValueError, with one line, for an unknown name or bad parameters.
    """
    return list(dict.fromkeys(calculator for item in spec for calculator in _resolve(item)))


def check_calculator(calculator: Calculator) -> None:
    """Raise ValueError unless the calculator exists and can run with its parameters."""
    entry = KERNELS.get(calculator.name)
    if entry is None:
        _check_name(calculator.name)
        tsfresh_engine.check_parameters(calculator)
        return
    parameters = dict(calculator.parameters)
    try:
        accepted = entry.accepts(**parameters)
    except TypeError:
        accepted = False
    if not accepted:
        raise ValueError(f"{calculator.name} takes {entry.rule}; got {parameters}")


def _resolve(item: object) -> list[Calculator]:
    if isinstance(item, str):
        names = _SETS[item]() if item in _SETS else [item]
        return [calculator for name in names for calculator in _with_defaults(name)]
    if isinstance(item, Mapping) and len(item) == 1:
        [(name, given)] = item.items()
        return _resolve(str(name)) if given is None else _with_parameters(str(name), given)
    raise ValueError(f"a feature is a name, or one name with its parameters; got {item!r}")


def _with_defaults(name: str) -> list[Calculator]:
    _check_name(name)
    defaults = KERNELS[name].defaults if name in KERNELS else tsfresh_engine.defaults()[name]
    return [Calculator.of(name, parameters) for parameters in defaults]


def _with_parameters(name: str, given: object) -> list[Calculator]:
    choices = given if isinstance(given, list | tuple) else [given]
    if not choices or not all(map(_is_parameter_mapping, choices)):
        raise ValueError(f"{name} needs {{parameter: value}} or a list of these; got {given!r}")
    calculators = [Calculator.of(name, parameters) for parameters in choices]
    for calculator in calculators:
        check_calculator(calculator)
    return calculators


def _is_parameter_mapping(choice: object) -> bool:
    return isinstance(choice, Mapping) and all(
        isinstance(key, str)
        and (
            all(isinstance(element, int | float) for element in value)
            if isinstance(value, list | tuple)
            else isinstance(value, str | int | float | None)
        )
        for key, value in choice.items()
    )


def _check_name(name: str) -> None:
    if name in KERNELS:
        return
    if name in _SETS:
        raise ValueError(f"the feature set {name} takes no parameters")
    if name == tsfresh_engine.NEEDS_TIMESTAMPS:
        raise ValueError(f"{name} needs timestamps, which windows do not carry; use linear_trend")
    if name not in tsfresh_engine.defaults():
        close = difflib.get_close_matches(name, [*_SETS, *tsfresh_engine.defaults()], n=1)
        hint = f"did you mean {close[0]!r}?" if close else f"the sets are {', '.join(_SETS)}"
        raise ValueError(f"unknown feature calculator {name!r}; {hint}")
