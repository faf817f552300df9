"""Formulas that classify, found by genetic programming."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wearhouse.symbolic.classifier import SymbolicClassifier

__all__ = ["SymbolicClassifier"]


def __getattr__(name: str) -> Any:
    # Reading a stored formula should not wait for numba and scikit-learn to load.
    if name == "SymbolicClassifier":
        from wearhouse.symbolic.classifier import SymbolicClassifier

        return SymbolicClassifier
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
