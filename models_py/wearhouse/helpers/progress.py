"""Progress of long steps, sent to whoever listens to the `wearhouse` logger."""

import logging
from collections.abc import Callable

LOGGER = logging.getLogger("wearhouse")
LOGGER.setLevel(logging.INFO)
LOGGER.propagate = False


def report(step: str, done: int, total: int) -> None:
    """Log how much of a step is done."""
    LOGGER.info("%s: %s of %s", step, f"{done:,}", f"{total:,}")


def counter(step: str, total: int) -> Callable[[int], None]:
    """Return a function that adds the amount just finished, and reports the sum."""
    done = 0

    def advance(amount: int) -> None:
        nonlocal done
        done += amount
        report(step, done, total)

    return advance
