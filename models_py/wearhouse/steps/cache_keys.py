"""What each kept piece of work depends on, so that a change makes only that work stale."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from wearhouse.checks.suites import suite_files
from wearhouse.helpers.digests import digest
from wearhouse.ingest.ledger import Load, data_digest
from wearhouse.ingest.store import TABLES
from wearhouse.settings.fleet import FleetSettings
from wearhouse.settings.root import Settings
from wearhouse.workspace import DBT_PROJECT, PACKAGE

_MODELS = DBT_PROJECT / "models"
_PREPARING = (
    PACKAGE / "ingest",
    *(_MODELS / "fleet" / name for name in ("staging", "screening", "checks", "lives")),
    *(_MODELS / "fleet" / name for name in ("preparation", "labels", "quality")),
)
_SCORING = PACKAGE / "hazard", PACKAGE / "features"
_SNAPSHOTS = PACKAGE / "ingest", PACKAGE / "symbolic", _MODELS / "snapshots"

# The work that each fleet setting shapes. One that is not listed shapes the model alone.
_SHAPES = {
    name: set(work.split())
    for work, names in {
        "readouts model comparison": "horizons resample signal time_unit",
        "model comparison": "asset time outcome_time outcome_repaired label header counters "
        "attributes trusted repairs replacements retirements held_out_share label_horizons "
        "window_sizes feature_engine",
        "comparison": "train validation test ignore other_events stride",
        "": "actions silent_after costs cost_matrix capacity deploy comparison",
    }.items()
    for name in names.split()
}


@cache
def code_digest(*folders: Path) -> str:
    """Return a digest of the Python and SQL in these folders, and of the dbt project's macros."""
    paths = []
    for folder in (*folders, DBT_PROJECT / "macros"):
        if not folder.is_dir():
            raise FileNotFoundError(f"A cache key depends on the folder {folder}, which is gone.")
        paths += sorted(path for path in folder.rglob("*") if path.suffix in (".py", ".sql"))
    return _digest_files(paths)


def setup_key(settings: Settings, expectations: Path | None) -> str:
    """Return the key of all that results depend on, apart from the data."""
    return digest(
        settings.model_dump(exclude={"threads", "memory_limit", "spark"}),
        _digest_files(suite_files(expectations)),
        code_digest(PACKAGE, _MODELS),
    )


def preparation_key(settings: Settings) -> str:
    """Return the key of an asset's prepared readouts, apart from its rows."""
    own = _shaping("readouts", settings.fleet)
    return digest(own, settings.files.missing_codes, settings.seed, code_digest(*_PREPARING))


def scoring_key() -> str:
    """Return the key of the code that scores with a trained model."""
    return code_digest(*_SCORING)


def model_settings_key(settings: Settings) -> str:
    """Return the key of the settings that a fleet model was trained under.

    It is stored with each version, so it must stay the same from release to release.
    """
    own, train = _shaping("model", settings.fleet, exclude_defaults=True), settings.fleet.train
    failures = train and (train.id_prefix, bool(train.events), train.run_to_failure)
    return digest(settings.seed, own, failures, settings.files.missing_codes)


def rules_settings_key(settings: Settings) -> str:
    """Return the same for the rules of snapshots."""
    own = settings.snapshots.model_dump(exclude={"files", "study"}, exclude_defaults=True)
    return digest(settings.seed, own, *settings.files.missing_codes)


def data_keys(loads: list[Load], settings: Settings) -> dict[str, str]:
    """Return the keys that depend on the loaded rows, by their columns in the table `settings`.

    A study's fits outlive a change of prices or of which fits are wanted; its results do not.
    """
    fleet, snapshots, codes = settings.fleet, settings.snapshots, settings.files.missing_codes
    readouts = data_digest(loads, TABLES.keys() - {"snapshots"}), codes, preparation_key(settings)
    rows = data_digest(loads, ["snapshots"]), codes
    studies = PACKAGE / "studies"
    fits = digest(
        readouts,
        _shaping("comparison", fleet),
        fleet.comparison.model_dump(exclude={"models", "strategies", "grids", "max_rows"}),
        code_digest(*_SCORING, studies, _MODELS / "fleet" / "comparison"),
    )
    search = {"formula_parameters", "folds", "test_share", "pass_above", "max_rows"}
    searches = digest(
        (rows, settings.seed, settings.engine, snapshots.study.budget.draws),
        snapshots.model_dump(exclude={"study", "rules", "costs"}),
        snapshots.study.model_dump(include=search),
        code_digest(*_SNAPSHOTS, studies),
    )
    training = code_digest(*_SCORING, _MODELS / "fleet" / "training" / "examples")
    prefixes = [files.id_prefix for files in fleet.splits.values()]
    return {
        "fleet_inputs_key": digest(readouts, prefixes, fleet.event_kinds, training),
        "snapshot_inputs_key": digest(rows, code_digest(*_SNAPSHOTS, PACKAGE / "rules")),
        "comparison_fits_key": fits,
        "comparison_key": digest(
            fits, settings.protocol, fleet.comparison.model_dump(), fleet.prices
        ),
        "symbolic_fits_key": searches,
        "symbolic_study_key": digest(searches, settings.protocol, snapshots.study.model_dump()),
    }


def _shaping(work: str, fleet: FleetSettings, **options: Any) -> dict[str, Any]:
    values = fleet.model_dump(**options)
    return {name: value for name, value in values.items() if work in _SHAPES.get(name, {"model"})}


def _digest_files(paths: Iterable[Path]) -> str:
    return digest([hashlib.sha256(path.read_bytes()).hexdigest() for path in paths])
