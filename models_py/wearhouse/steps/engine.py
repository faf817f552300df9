"""Choose where a step does the work that is the size of the readouts."""

from collections.abc import Callable
from contextvars import ContextVar

from duckdb import DuckDBPyConnection

from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.ingest.engine import Engine


class StepEngine(Engine):
    """Loads, and computes features, in this process. Spark has a subclass."""

    is_spread = False

    def spread(self, fleet: Fleet) -> Fleet:
        """Return the fleet with its features computed where its readouts lie."""
        return fleet


ENGINE: ContextVar[Callable[[DuckDBPyConnection], StepEngine]] = ContextVar(
    "engine", default=StepEngine
)


def engine_of(session: DuckDBPyConnection) -> StepEngine:
    """Return the engine of the target that is running this step."""
    return ENGINE.get()(session)
