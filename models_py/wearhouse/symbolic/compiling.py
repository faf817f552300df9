"""Compile this package's kernels, so that an edit to any of its files renews numba's cache."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from wearhouse.compiling import entry

_Function = TypeVar("_Function", bound=Callable[..., Any])
_CHECKSUM = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))


def kernel(function: _Function) -> _Function:
    """numba watches only a function's own file, but names its cache after the function."""
    function.__qualname__ += f"_{_CHECKSUM:08x}"
    return entry(function)
