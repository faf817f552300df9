"""One tsfresh calculator with its parameters, and the label that names its column."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

# Parameter names hold underscores; values do so only between quotes.
_PARAMETER = re.compile(r'(?P<key>\w+)_(?P<value>".*"|[^_"]+)')


@dataclass(frozen=True)
class Calculator:
    """A calculator's tsfresh name and its (name, value) parameters, sorted by name."""

    name: str
    parameters: tuple[tuple[str, Any], ...] = ()

    @classmethod
    def of(cls, name: str, parameters: Mapping[str, Any]) -> Self:
        """Build from a mapping of parameters, as settings and tsfresh write them."""
        if name == "augmented_dickey_fuller":
            # tsfresh puts this default into the column name even when it was not given.
            parameters = {"autolag": "AIC", **parameters}
        hashable = {
            key: tuple(value) if isinstance(value, list) else value
            for key, value in parameters.items()
        }
        return cls(name, tuple(sorted(hashable.items())))

    @classmethod
    def from_label(cls, label: str) -> Self:
        """Parse a label such as `quantile__q_0.1`, as `label` writes it."""
        name, *parts = label.split("__")
        try:
            parameters = dict(map(_parse_parameter, parts))
        except (SyntaxError, ValueError):
            raise ValueError(f"{label!r} is not the label of a calculator") from None
        return cls.of(name, parameters)

    @property
    def label(self) -> str:
        """What follows the series' name in tsfresh's column name, such as `quantile__q_0.1`."""
        parts = (
            f'{key}_"{value}"' if isinstance(value, str) else f"{key}_{value}"
            for key, value in self.parameters
        )
        return "__".join([self.name, *parts])


def _parse_parameter(text: str) -> tuple[str, Any]:
    match = _PARAMETER.fullmatch(text)
    if match is None:
        raise ValueError(text)
    key, value = match.groups()
    return key, float(value) if value in ("inf", "-inf") else ast.literal_eval(value)
