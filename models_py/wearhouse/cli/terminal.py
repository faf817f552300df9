"""Show a run's progress: a live line on a terminal, and occasional plain lines elsewhere."""

import logging
import shlex
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from wearhouse.helpers import progress

_SECONDS_BETWEEN_PLAIN_LINES = 10
# The model with which each stage of a build begins.
_STAGES = {
    "ledger": "Loading and checking the files",
    "int_asset_histories": "Preparing the data",
    "ml_candidate": "Training, if that is due",
    "rules": "Looking for rules",
    "ml_scores": "Scoring",
    "published": "Publishing",
}
_STAGES_OF_MODE = {
    "compare": {
        "comparison_signals": "Pruning signals",
        "comparison_importances": "Ranking features",
        "comparison_fold_counts": "Searching the grids",
        "comparison_scores": "Fitting the best of each grid",
        "symbolic_draws": "Searching for formulas",
        "symbolic_forests": "Fitting forests on the formulas",
        "comparison_decisions": "Voting and pricing",
    },
    "replay": {"replay_scores": "Training and reviewing", "replay_reviews": "Deciding and pricing"},
}


class _Display(logging.Handler):
    def __init__(self, live: Progress) -> None:
        super().__init__()
        self._live = live
        self._task = live.add_task("")
        self._stage = ""
        self._printed_at = 0.0

    def begin(self, stage: str) -> None:
        """Show that a new stage has begun."""
        self._stage = stage
        self._show(stage, is_due=True)

    def emit(self, record: logging.LogRecord) -> None:
        """Show a progress message beside the present stage."""
        is_due = time.monotonic() - self._printed_at > _SECONDS_BETWEEN_PLAIN_LINES
        self._show(f"{self._stage}. {record.getMessage()}", is_due or record.levelno > logging.INFO)

    def _show(self, text: str, is_due: bool) -> None:
        self._live.update(self._task, description=text)
        if is_due and self._live.disable:
            self._live.console.out(text, highlight=False)
            self._printed_at = time.monotonic()


@contextmanager
def working(stage: str) -> Iterator[Callable[[str], None]]:
    """Show progress while the block runs, and yield a function that begins the next stage."""
    console = Console(stderr=True)
    columns = SpinnerColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as live:
        display = _Display(live)
        display.begin(stage)
        progress.LOGGER.addHandler(display)
        try:
            yield display.begin
        finally:
            progress.LOGGER.removeHandler(display)


@contextmanager
def following_dbt(verbose: bool, mode: str) -> Iterator[Callable[[str], None]]:
    """Show a dbt run's stages, and yield a function to call with each model that dbt starts."""
    if verbose:
        yield lambda _: None
        return
    stages = _STAGES | _STAGES_OF_MODE.get(mode, {})
    with working("Starting") as begin:
        yield lambda model: begin(stages[model]) if model in stages else None


def command_line(*arguments: object) -> str:
    """Return a `wearhouse` command, quoted for pasting into a shell."""
    return shlex.join(["wearhouse", *map(str, arguments)])
