"""SplitMix64 streams. Each program has its own, so neither threads nor shortcuts move a draw."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from wearhouse.compiling import inner

Stream: TypeAlias = NDArray[np.uint64]  # One number: the state, which starts as the seed.

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)


@inner
def uniform(stream: Stream) -> float:
    """Draw a float from 0 up to 1, and advance the stream."""
    bits = stream[0] + _STEP
    stream[0] = bits
    bits = (bits ^ bits >> 30) * _FIRST_MIX
    bits = (bits ^ bits >> 27) * _SECOND_MIX
    return int(np.int64((bits ^ bits >> 31) >> 11)) * 2.0**-53


@inner
def below(stream: Stream, limit: int) -> int:
    """Draw a whole number from 0 up to, but not including, `limit`."""
    return int(uniform(stream) * limit)
