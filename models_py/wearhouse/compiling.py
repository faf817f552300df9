"""Compile kernels with numba, and allocate the aligned memory that they work in.

No kernel allocates, so all do without reference counts (`_nrt`). Leaving out the wrappers that are
never called shortens the first run. numba's type hints list none of these options.
"""

import inspect
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numba.extending
import numpy as np
from numpy.typing import DTypeLike, NDArray

_Function = TypeVar("_Function", bound=Callable[..., Any])
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_CACHE_LINE = 64
_njit: Any = numba.njit

# numba's hints describe an intrinsic as it is defined, not as compiled code calls it.
intrinsic: Callable[[Any], Callable[..., Any]] = numba.extending.intrinsic


def entry(function: _Function) -> _Function:
    """Compile a kernel that Python calls. It releases the GIL, and is cached on disk.

    numba renews its cache only when the kernel's own file changes, but names the cache after the
    kernel. So the name gets a digest of every file in the kernel's package.
    """
    files = sorted(Path(inspect.getfile(function)).parent.glob("*.py"))
    function.__qualname__ += f"_{zlib.crc32(b''.join(map(Path.read_bytes, files))):08x}"
    return _njit(function, nogil=True, cache=True, **_OPTIONS)


def inner(function: _Function) -> _Function:
    """Compile a function that only compiled code calls."""
    return _njit(function, no_cpython_wrapper=True, **_OPTIONS)


def aligned_matrix(rows: int, columns: int, dtype: DTypeLike = np.float64) -> NDArray[Any]:
    """Return an uninitialised matrix that starts on a cache line, so no vector straddles two."""
    size = np.dtype(dtype).itemsize
    memory = np.empty(rows * columns + _CACHE_LINE // size, dtype)
    skip = -memory.ctypes.data % _CACHE_LINE // size
    return memory[skip : skip + rows * columns].reshape(rows, columns)
