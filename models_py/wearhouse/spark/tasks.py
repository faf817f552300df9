"""Python functions as Spark's tasks. Large values go by file, and only names through the JVM."""

import pickle
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from wearhouse.errors import WearhouseError
from wearhouse.ingest.engine import Item, Result
from wearhouse.steps.cache_keys import code_digest
from wearhouse.workspace import PACKAGE


def as_task(work: Callable[[Item], Any], folder: Path) -> Callable[[Item], str]:
    """It gives a name for `result_of`. No two attempts at a task write the same file."""
    return partial(_run, work, folder, code_digest(PACKAGE))


def result_of(name: str) -> Any:
    """Return a task's saved result, or raise its error."""
    result = _load(Path(name))
    if isinstance(result, WearhouseError):
        raise result
    return result


def _run(work: Callable[[Item], Any], folder: Path, drivers_digest: str, item: Item) -> str:
    try:
        if code_digest(PACKAGE) != drivers_digest:
            raise WearhouseError(
                f"A Spark worker has another version of Wearhouse in {sys.executable}. Install "
                "this one there, or name another Python under spark.conf, as spark.pyspark.python."
            )
        return str(save(work(item), folder))
    except WearhouseError as error:
        # Raised here, it would be retried, and reach the user inside Java's stack trace.
        return str(save(error, folder))


def on_saved(work: Callable[[Any], Result], path: Path) -> Result:
    """Return the work's result on a saved value."""
    return work(_load(path))


def save(value: object, folder: Path) -> Path:
    """Pickle a value into a new file in the folder, and return its path."""
    path = folder / uuid4().hex
    with path.open("wb") as file:
        pickle.dump(value, file, pickle.HIGHEST_PROTOCOL)
    return path


def _load(path: Path) -> Any:
    with path.open("rb") as file:
        return pickle.load(file)
