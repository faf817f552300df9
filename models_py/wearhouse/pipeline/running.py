"""Build, refresh and replay a workspace: choose the parts and the models that dbt is to run."""

import re
from dataclasses import dataclass, field
from typing import Unpack

from wearhouse.errors import WearhouseError
from wearhouse.ingest.inputs import input_files
from wearhouse.pipeline.dbt import Options, run_dbt
from wearhouse.pipeline.lock import holding, require_intact_if_free, require_known_format
from wearhouse.pipeline.unmatched import accept_unmatched
from wearhouse.settings.reading import read_settings
from wearhouse.settings.retraining import RetrainSettings
from wearhouse.steps.receipt import Receipt, is_up_to_date
from wearhouse.steps.retraining import TRAINING_IS_DUE
from wearhouse.workspace import Workspace

# The unit tests test the project, and not the user's data.
_BUILD = ("build", "--exclude-resource-type", "unit_test", "--no-write-json")


@dataclass(frozen=True)
class Outcome:
    """What a run that did not fail has to tell."""

    had_work: bool = True
    rejections: list[str] = field(default_factory=list)
    """Why this run turned files away. It published the rest."""
    left_out: list[str] = field(default_factory=list)
    """A line on each new delivery that fits no pattern, which this build is the last to name."""

    @property
    def warnings(self) -> list[str]:
        """Return a line on each file that was not loaded."""
        return [*self.left_out, *(f"Rejected: {reason}" for reason in self.rejections)]


def build(
    workspace: Workspace,
    *,
    compare: bool = False,
    full_refresh: bool = False,
    **options: Unpack[Options],
) -> Outcome:
    """Load, check, train, score and publish. With `compare`, run the studies too."""
    # A selector, unlike a variable, lets dbt reuse its parse of the project.
    arguments = [*_BUILD, *["--selector", "compare"] * compare, *["--full-refresh"] * full_refresh]
    rejections = run_dbt(workspace, arguments, is_comparing=compare, **options)
    return Outcome(rejections=rejections, left_out=accept_unmatched(workspace))


def refresh(
    workspace: Workspace, *, full_refresh: bool = False, **options: Unpack[Options]
) -> Outcome:
    """Take in new files and score them. With nothing new, dbt is not even started."""
    read_settings(workspace.settings_file)
    with holding(workspace):
        if not full_refresh and has_nothing_new(workspace):
            return Outcome(had_work=False)
        if not full_refresh and _is_model_settled(workspace):
            try:
                arguments = [*_BUILD, "--selector", "score"]
                return Outcome(rejections=run_dbt(workspace, arguments, **options))
            except WearhouseError as error:
                # New rows can call for a new model too, as when a gauge has changed in scale.
                if str(error) != TRAINING_IS_DUE:
                    raise
        arguments = [*_BUILD, "--selector", "refresh", *["--full-refresh"] * full_refresh]
        return Outcome(rejections=run_dbt(workspace, arguments, **options))


def replay(workspace: Workspace, start: str, **options: Unpack[Options]) -> Outcome:
    """Train on what was known at `start`, and decide at every review from then on."""
    settings = read_settings(workspace.settings_file)
    # Refused before the files are read, and before dbt can render it as a template.
    if not re.fullmatch(r"-?[\d.]+|\d{4}-\d[\w .:+-]*", start.strip()):
        raise WearhouseError(
            f"The replay cannot start from {start!r}. Give a date such as 2024-03-31 or "
            '"2024-03-31 06:00", or a number where the readouts\' times are numbers.'
        )
    if not settings.fleet.train:
        raise WearhouseError("A replay needs a fleet, and the settings name none.")
    arguments = [*_BUILD, "--selector", "replay"]
    with holding(workspace):
        files, receipt = input_files(workspace, settings), Receipt.under(workspace, settings)
        was_current = receipt.covers(files)
        try:
            return Outcome(rejections=run_dbt(workspace, arguments, replay_from=start, **options))
        finally:
            # The work list is as current as it was, though the file that holds it is new.
            if was_current:
                receipt.keep(files)


def has_nothing_new(workspace: Workspace) -> bool:
    """Return whether the published results are those of the present files, settings and code."""
    settings = read_settings(workspace.settings_file)
    require_known_format(workspace)
    require_intact_if_free(workspace)
    return is_up_to_date(workspace, settings, input_files(workspace, settings))


def _is_model_settled(workspace: Workspace) -> bool:
    """Return whether only files have changed since the last run, and no setting retrains."""
    settings = read_settings(workspace.settings_file)
    is_frozen = settings.retrain == RetrainSettings()
    return is_frozen and Receipt.under(workspace, settings).has_same_setup()
