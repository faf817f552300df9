"""Fit one formula with either engine: this package's, or gplearn itself."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from numpy.typing import ArrayLike

from wearhouse.symbolic.formula import Column, Formula, Term
from wearhouse.symbolic.functions import FUNCTIONS

Engine: TypeAlias = Literal["numba", "gplearn"]

_NOT_IN_GPLEARN = ("log2", "log10", "cbrt")


def fit_formula(
    X: ArrayLike,
    y: ArrayLike,
    parameters: Mapping[str, Any],
    *,
    engine: Engine,
    seed: int,
    sample_weight: ArrayLike | None = None,
) -> Formula:
    """Fit a formula whose sigmoid is the probability of the greater label in `y`.

    `parameters` are those of `SymbolicClassifier`, with functions given by name.
    """
    parameters = {**parameters, "random_state": seed}
    if engine == "numba":
        from wearhouse.symbolic.classifier import SymbolicClassifier

        return SymbolicClassifier(**parameters).fit(X, y, sample_weight).formula_
    if engine == "gplearn":
        return from_gplearn(gplearn_classifier(parameters).fit(X, y, sample_weight)._program)
    raise ValueError(f"The engine must be 'numba' or 'gplearn', not {engine!r}.")


def gplearn_classifier(parameters: Mapping[str, Any]) -> Any:
    """Build gplearn's estimator with these parameters, adding the functions that it lacks."""
    from gplearn.genetic import SymbolicClassifier

    # Settings read from YAML or JSON hold lists, where gplearn insists on tuples.
    ranges = {name: tuple(value) for name, value in parameters.items() if isinstance(value, list)}
    classifier = SymbolicClassifier(**{**parameters, **ranges})
    classifier.function_set = [
        _gplearn_function(name) if name in _NOT_IN_GPLEARN else name
        for name in classifier.function_set
    ]
    return classifier


def from_gplearn(program: Any) -> Formula:
    """Convert a gplearn program from its tree, since its text rounds the constants."""
    return Formula(tuple(_term(node) for node in program.program))


def _gplearn_function(name: str) -> Any:
    from gplearn.functions import make_function

    return make_function(function=lambda x: FUNCTIONS[name](x), name=name, arity=1)


def _term(node: Any) -> Term:
    if isinstance(node, int):
        return Column(node)
    return float(node) if isinstance(node, float) else FUNCTIONS[node.name]
