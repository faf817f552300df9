"""What each kept piece of work depends on, so that a change invalidates only that."""

from wearhouse.helpers.digests import digest
from wearhouse.ingest.ledger import Load, data_digest
from wearhouse.ingest.store import TABLES
from wearhouse.settings.durations import Unit
from wearhouse.settings.root import Settings
from wearhouse.steps.fingerprint import code_digest

_FLEET_ROLES = TABLES.keys() - {"snapshots"}
_PREPARING_CODE = ("ingest", "staging", "screening", "checks", "intermediate", "training")
_SHAPES_READOUTS = {"horizons", "resample", "signal", "time_unit"}
# These choose the data, or come after the model.
_OUTSIDE_THE_RECIPE = {
    *("ignore", "other_events"),
    *("train", "validation", "test", "actions", "silent_after", "stride"),
    *("costs", "cost_matrix", "capacity", "deploy", "comparison"),
}


def preparation_key(settings: Settings) -> str:
    own = settings.fleet.model_dump(include=_SHAPES_READOUTS)
    return digest(own, settings.files.missing_codes, settings.seed, code_digest(*_PREPARING_CODE))


def scoring_key() -> str:
    return code_digest("hazard", "features")


def evidence_key(settings: Settings, unit: Unit | None) -> str:
    """Of what a model's evidence depends on, apart from the model."""
    own = settings.fleet.model_dump(include={"costs", "cost_matrix", "deploy"})
    return digest(own, unit, code_digest("evidence"))


def fleet_recipe(settings: Settings) -> str:
    """A model made under other settings is no longer the one that the user asks for."""
    fleet = settings.fleet
    own = fleet.model_dump(exclude=_OUTSIDE_THE_RECIPE, exclude_defaults=True)
    train = fleet.train and (
        fleet.train.id_prefix,
        bool(fleet.train.events),
        fleet.train.run_to_failure,
    )
    return digest(settings.seed, own, train, settings.files.missing_codes)


def snapshot_recipe(settings: Settings) -> str:
    own = settings.snapshots.model_dump(exclude={"files", "study"}, exclude_defaults=True)
    return digest(settings.seed, own, *settings.files.missing_codes)


def fleet_inputs(loads: list[Load], settings: Settings, *code: str) -> str:
    """The fleet's rows as prepared, and the `code` that works on them."""
    prefixes = [files.id_prefix for files in settings.fleet.splits.values()]
    lives = bool(settings.fleet.train and settings.fleet.train.run_to_failure)
    screening = settings.fleet.trusted, settings.files.missing_codes
    shape = (
        settings.fleet.model_dump(include=_SHAPES_READOUTS),
        settings.fleet.event_kinds,
        screening,
    )
    source = code_digest(*_PREPARING_CODE, "hazard", "features", *code)
    return digest(data_digest(loads, _FLEET_ROLES), prefixes, lives, shape, source)


def snapshot_inputs(loads: list[Load], settings: Settings, *code: str) -> str:
    source = code_digest("ingest", "snapshots", "symbolic", *code)
    return digest(data_digest(loads, ["snapshots"]), settings.files.missing_codes, source)
