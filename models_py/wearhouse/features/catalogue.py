"""Which tsfresh calculators have a kernel, their parameters, and the shared passes they need."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any, cast

# Passes over a window that several kernels share, as bits. Each runs only if a kernel asks for it.
SUM = 1
SPREAD = 2 | SUM
TREND = 4 | SPREAD
ENERGY = 8
EXTREMES = 16
SORT = 32
CHANGES = 64
SHAPE = 128


class TrendAttribute(IntEnum):
    """The values of `linear_trend`'s parameter `attr`."""

    pvalue = auto()
    rvalue = auto()
    intercept = auto()
    slope = auto()
    stderr = auto()


@dataclass(frozen=True)
class KernelEntry:
    """What one kernel needs and takes. `accepts` and `rule` say the same, in code and in words."""

    passes: int = 0
    defaults: tuple[Mapping[str, Any], ...] = ({},)
    accepts: Callable[..., bool] = lambda: True
    rule: str = "no parameters"


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 2**31


KERNELS = {
    "sum_values": KernelEntry(SUM),
    "median": KernelEntry(SORT),
    "mean": KernelEntry(SUM),
    "length": KernelEntry(),
    "standard_deviation": KernelEntry(SPREAD),
    "variance": KernelEntry(SPREAD),
    "root_mean_square": KernelEntry(ENERGY),
    "maximum": KernelEntry(EXTREMES),
    "absolute_maximum": KernelEntry(EXTREMES),
    "minimum": KernelEntry(EXTREMES),
    "mean_change": KernelEntry(),
    "mean_abs_change": KernelEntry(CHANGES),
    "absolute_sum_of_changes": KernelEntry(CHANGES),
    "mean_second_derivative_central": KernelEntry(),
    "cid_ce": KernelEntry(
        CHANGES | SPREAD,
        ({"normalize": True}, {"normalize": False}),
        lambda normalize: isinstance(normalize, bool),
        "normalize: true or false",
    ),
    "linear_trend": KernelEntry(
        TREND,
        tuple({"attr": attribute.name} for attribute in TrendAttribute),
        lambda attr: attr in TrendAttribute.__members__,
        f"attr: one of {', '.join(TrendAttribute.__members__)}",
    ),
    "abs_energy": KernelEntry(ENERGY),
    "energy_ratio_by_chunks": KernelEntry(
        ENERGY,
        tuple({"num_segments": 10, "segment_focus": focus} for focus in range(10)),
        lambda num_segments, segment_focus: (
            _is_count(num_segments) and _is_count(segment_focus) and segment_focus < num_segments
        ),
        "num_segments and segment_focus: whole numbers, 0 <= segment_focus < num_segments",
    ),
    "quantile": KernelEntry(
        SORT,
        tuple({"q": q} for q in (0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9)),
        lambda q: type(q) in (int, float) and 0 <= q <= 1,
        "q: a number from 0 to 1",
    ),
    "skewness": KernelEntry(SHAPE),
    "kurtosis": KernelEntry(SHAPE),
    "variation_coefficient": KernelEntry(SPREAD),
    "autocorrelation": KernelEntry(
        SPREAD,
        tuple({"lag": lag} for lag in range(10)),
        lambda lag: _is_count(lag),
        "lag: a whole number, 0 or more",
    ),
}
Kernel = cast(Any, IntEnum)("Kernel", list(KERNELS))
"""The number by which compiled code knows each of `KERNELS`."""
MINIMAL = [kernel.name for kernel in Kernel if kernel <= Kernel.minimum]
