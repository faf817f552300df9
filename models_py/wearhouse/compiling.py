"""The two ways in which this package compiles a function.

Neither allocates, so both do without reference counts (`_nrt`). Leaving out the wrappers that are
never called shortens the first run. numba's type hints list none of these options.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

_Function = TypeVar("_Function", bound=Callable[..., Any])
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_njit: Any = numba.njit


def entry(function: _Function) -> _Function:
    """For a function that Python calls: cached on disk, and free of the interpreter's lock."""
    return _njit(function, nogil=True, cache=True, **_OPTIONS)


def inner(function: _Function) -> _Function:
    """For a function that only compiled code calls."""
    return _njit(function, no_cpython_wrapper=True, **_OPTIONS)
