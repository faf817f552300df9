"""What the study's results depend on."""

from wearhouse.helpers.digests import digest
from wearhouse.settings.root import Settings

_SHAPES_EVERY_SEARCH = {"formula_parameters", "folds", "test_share", "pass_above", "max_rows"}


def searches_fingerprint(inputs: str, settings: Settings) -> str:
    """Formula searches outlive a change in which of them are wanted, or in the later stages."""
    snapshots = settings.snapshots
    search = snapshots.study.model_dump(include=_SHAPES_EVERY_SEARCH), snapshots.study.budget.draws
    data = snapshots.model_dump(exclude={"study", "rules", "costs"})
    return digest(inputs, settings.seed, settings.engine, data, search)


def results_fingerprint(inputs: str, settings: Settings) -> str:
    study = settings.snapshots.study.model_dump()
    return digest(searches_fingerprint(inputs, settings), settings.protocol, study)
