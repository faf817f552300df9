"""Array types, and conversion between a matrix and an Arrow column of lists."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]


def list_column(values: NDArray[Any]) -> pa.Array:
    """Return a matrix as an Arrow column with a list for each row. NaN becomes NULL."""
    offsets = np.arange(len(values) + 1) * values.shape[1]
    return pa.LargeListArray.from_arrays(offsets, pa.array(values.ravel(), from_pandas=True))


def matrix(column: pa.ChunkedArray) -> NDArray[Any]:
    """Return an Arrow column of equally long lists as a matrix. NULL becomes NaN."""
    flat = column.combine_chunks().flatten().to_numpy(zero_copy_only=False)
    return flat.reshape(len(column), -1)
