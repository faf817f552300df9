"""The workspace and settings of a run, as its Python models get them."""

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.errors import WearhouseError
from wearhouse.hazard.curves import curve_times
from wearhouse.helpers.digests import digest
from wearhouse.ingest.fleet_tables import calendar_seconds, time_unit
from wearhouse.ingest.formats.names import name_key
from wearhouse.ingest.ledger import Load, data_digest, read_ledger
from wearhouse.ingest.store import TABLES
from wearhouse.settings.comparison import VOTERS
from wearhouse.settings.durations import SECONDS, in_words
from wearhouse.settings.reading import read_settings
from wearhouse.settings.root import Settings
from wearhouse.steps import cache_keys
from wearhouse.steps.fingerprint import setup_digest
from wearhouse.studies.cost_comparison import plan
from wearhouse.studies.resumable import Store
from wearhouse.studies.symbolic_ensembles import fingerprints
from wearhouse.workspace import Workspace

_BYTES_PER_SORTED_CELL = 32
_SETTINGS_SCHEMA = pa.schema(
    {
        "fingerprint": pa.string(),
        "settings_json": pa.string(),
        "seed": pa.int64(),
        "horizons": pa.list_(pa.float64()),
        "label_horizons": pa.list_(pa.float64()),
        "prices": pa.list_(pa.list_(pa.float64())),
        "has_placeholder_prices": pa.bool_(),
        "decides_by_class": pa.bool_(),
        "failure_price": pa.float64(),
        "planned_price": pa.float64(),
        "review_every": pa.float64(),
        "notice": pa.float64(),
        "next_review_in_words": pa.string(),
        "curve_times": pa.list_(pa.float64()),
        "retrains_on_drift": pa.bool_(),
        "window_sizes": pa.list_(pa.int32()),
        "stride": pa.int32(),
        "run_to_failure": pa.bool_(),
        "has_log": pa.bool_(),
        "has_outcomes": pa.bool_(),
        "held_out_share": pa.float64(),
        "max_training_rows": pa.int64(),
        "deploy": pa.string(),
        "life_cap": pa.float64(),
        "takes_censored_tails": pa.bool_(),
        "capacity": pa.int64(),
        "preparation_key": pa.string(),
        "evidence_key": pa.string(),
        "fleet_inputs": pa.string(),
        "snapshot_inputs": pa.string(),
        "cells_in_memory": pa.int64(),
        "trusted_signals": pa.list_(pa.int32()),
        "time_unit": pa.string(),
        "unit_seconds": pa.int64(),
        "calendar_seconds": pa.int64(),
        "time_zone": pa.string(),
        "midnights": pa.string(),
        "horizons_in_words": pa.list_(pa.string()),
        "resample": pa.float64(),
        "silent_after": pa.float64(),
        "folds": pa.int32(),
        "voters": pa.list_(pa.string()),
        "protocol": pa.string(),
        "protocols": pa.list_(pa.string()),
        "comparison_store": pa.string(),
        "comparison_fingerprint": pa.string(),
        "test_share": pa.float64(),
        "keep_above": pa.float64(),
        "ensembles_store": pa.string(),
        "ensembles_fingerprint": pa.string(),
    }
)


def workspace_of(session: DuckDBPyConnection) -> Workspace:
    query = "select path from duckdb_databases() where database_name = current_database()"
    return Workspace.of_warehouse(session.sql(query).fetchall()[0][0])


def settings_table(session: DuckDBPyConnection) -> pa.Table:
    """The validated settings as one row: whole for Python, and in typed columns for SQL."""
    workspace, loads = workspace_of(session), read_ledger(session)
    settings = read_settings(workspace.settings_file)
    fleet, study, unit = settings.fleet, settings.snapshots.study, time_unit(loads, settings.fleet)
    compared = cache_keys.fleet_inputs(loads, settings, "comparison", "studies")
    studied = cache_keys.snapshot_inputs(loads, settings, "ensembles", "studies")
    row = fleet.model_dump() | {
        "fingerprint": _fingerprint(workspace, settings, loads),
        "settings_json": settings.model_dump_json(exclude={"spark"}),
        "preparation_key": cache_keys.preparation_key(settings),
        "evidence_key": cache_keys.evidence_key(settings, unit),
        "fleet_inputs": cache_keys.fleet_inputs(loads, settings),
        "snapshot_inputs": cache_keys.snapshot_inputs(loads, settings, "rules"),
        "cells_in_memory": settings.duckdb_bytes // _BYTES_PER_SORTED_CELL,
        "seed": settings.seed,
        "protocol": settings.protocol,
        "protocols": settings.protocols,
        "trusted_signals": _signal_numbers(session, fleet.trusted),
        "time_unit": unit,
        "calendar_seconds": calendar_seconds(loads, fleet),
        "unit_seconds": unit and SECONDS[unit],
        "time_zone": settings.files.time_zone,
        "midnights": _midnights(session, settings.files.time_zone),
        "horizons": fleet.horizons if fleet.train else [],
        "horizons_in_words": [in_words(horizon, unit) for horizon in fleet.horizons if fleet.train],
        "label_horizons": fleet.label_horizons or fleet.horizons,
        "prices": fleet.prices,
        "has_placeholder_prices": not (fleet.cost_matrix or fleet.costs),
        "decides_by_class": bool(fleet.class_prices),
        "failure_price": fleet.work_prices[0],
        "planned_price": fleet.work_prices[1],
        "review_every": fleet.review_period,
        "next_review_in_words": in_words(fleet.notice + fleet.review_period, unit),
        "curve_times": curve_times(fleet),
        "retrains_on_drift": bool(settings.retrain.drift),
        "run_to_failure": bool(fleet.train and fleet.train.run_to_failure),
        "has_log": bool(fleet.train and fleet.train.events),
        "has_outcomes": bool(fleet.train and fleet.train.outcomes),
        "life_cap": fleet.life_cap,
        "takes_censored_tails": "censored_tails" not in fleet.leave_out,
        "folds": fleet.comparison.folds,
        "voters": VOTERS,
        "comparison_store": plan.fits_fingerprint(compared, settings),
        "comparison_fingerprint": plan.results_fingerprint(compared, settings),
        "test_share": study.test_share,
        "keep_above": study.keep_above,
        "ensembles_store": fingerprints.searches_fingerprint(studied, settings),
        "ensembles_fingerprint": fingerprints.results_fingerprint(studied, settings),
    }
    return pa.Table.from_pylist([row], _SETTINGS_SCHEMA)


def settings_from(table: DuckDBPyRelation) -> Settings:
    return Settings.model_validate_json(table.select("settings_json").fetchall()[0][0])


def run_mode(session: DuckDBPyConnection) -> str:
    """Python models cannot read dbt's variables, so the start-of-run hook records the mode."""
    return session.sql("select max(mode) from meta.runs where status = 'running'").fetchall()[0][0]


def require_current_data(session: DuckDBPyConnection) -> None:
    """For work that is kept or published, since `--select` can leave any model out."""
    workspace = workspace_of(session)
    current = _fingerprint(workspace, read_settings(workspace.settings_file), read_ledger(session))
    if session.sql("select fingerprint from settings").fetchall() != [(current,)]:
        raise WearhouseError(
            "Not published: the files or settings changed after they were read. Run a whole build."
        )


def study_store(session: DuckDBPyConnection, settings: DuckDBPyRelation, study: str) -> Store:
    require_current_data(session)
    ((name,),) = settings.select(f"{study}_store").fetchall()
    return Store.alone_in(workspace_of(session).private / study, name)


def _signal_numbers(session: DuckDBPyConnection, names: list[str]) -> list[int]:
    signals = session.sql("select name, number from raw.input_columns where kind <> 'attribute'")
    return [number for name, number in signals.fetchall() if name_key(name) in map(name_key, names)]


def _midnights(session: DuckDBPyConnection, zone: str) -> str:
    """SQL for the seconds of the UTC day at which the zone's days begin, in any season."""
    query = """
        select distinct epoch(timezone(?, month))::bigint % 86400
        from range(timestamp '2000-01-01', timestamp '2040-01-01', interval 3 months) as t(month)
        order by 1
    """
    return ", ".join(str(second) for (second,) in session.execute(query, [zone]).fetchall())


def _fingerprint(workspace: Workspace, settings: Settings, loads: list[Load]) -> str:
    return digest(data_digest(loads, TABLES), setup_digest(workspace, settings))
