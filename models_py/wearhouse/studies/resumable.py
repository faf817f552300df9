"""Long studies: work that is spread over the cores, and kept on disk as each piece finishes."""

import os
import shutil
import threading
import time
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from joblib import Parallel, delayed, parallel_config
from threadpoolctl import threadpool_limits

from wearhouse.helpers import progress
from wearhouse.helpers.atomic_writes import draft_of

Arrays = Mapping[str, Any]


@dataclass(frozen=True)
class Store:
    """Named sets of arrays. One is either whole or absent, whenever the run is killed."""

    folder: Path

    @classmethod
    def alone_in(cls, parent: Path, cache_key: str) -> "Store":
        """Open the store for a cache key, and delete those of all other keys."""
        for other in parent.glob("*/"):
            if other.name != cache_key:
                shutil.rmtree(other)
        (parent / cache_key).mkdir(parents=True, exist_ok=True)
        return cls(parent / cache_key)

    def __contains__(self, key: str) -> bool:
        return (self.folder / f"{key}.npz").exists()

    def __getitem__(self, key: str) -> dict[str, Any]:
        with np.load(self.folder / f"{key}.npz") as arrays:
            return {name: array if array.ndim else array.item() for name, array in arrays.items()}

    def __setitem__(self, key: str, arrays: Arrays) -> None:
        with draft_of(self.folder / f"{key}.npz") as draft:
            np.savez(draft, **arrays)

    def discard(self, prefix: str) -> None:
        """Delete every entry whose key starts with `prefix`."""
        for path in self.folder.glob(f"{prefix}*"):
            path.unlink()

    def complete(self, step: str, work: Mapping[str, Callable[[], Arrays]], workers: int) -> None:
        """Do the pieces that are not yet stored, each on one thread of a worker process."""
        missing = [key for key in work if key not in self]
        advance = progress.counter(step, len(work))
        advance(len(work) - len(missing))
        workers = workers if len(missing) > 1 else 1
        with parallel_config("loky", initializer=_end_with_parent):
            pool = Parallel(workers, return_as="generator_unordered", batch_size=1)
            for _ in pool(delayed(self._do)(key, work[key]) for key in missing):
                advance(1)

    def _do(self, key: str, piece: Callable[[], Arrays]) -> None:
        # The libraries warn of what a search meets by design, such as a fit that did not converge.
        with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
            self[key] = piece()


def _end_with_parent() -> None:
    """Make a worker exit when its parent is killed, rather than linger for minutes."""

    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def reason_of(error: Exception) -> str:
    """Return an error as one short line, for the `reason` column of the results."""
    return " ".join(str(error).split())[:300] or type(error).__name__
