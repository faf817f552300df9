"""Make the one row of the table `settings`."""

from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from wearhouse.hazard.candidates import FIXED_WINDOWS
from wearhouse.hazard.curves import curve_times
from wearhouse.ingest.fleet_tables import calendar_seconds, time_unit
from wearhouse.ingest.formats.names import name_key
from wearhouse.ingest.ledger import Load
from wearhouse.settings.comparison import VOTERS
from wearhouse.settings.durations import SECONDS, in_words
from wearhouse.settings.root import Settings
from wearhouse.steps.cache_keys import data_keys, preparation_key

_BYTES_PER_SORTED_CELL = 32
_COLUMNS = {
    pa.string(): "mode workspace schema_prefix settings_json setup_key preparation_key deploy "
    "protocol time_unit time_zone midnights next_review_in_words",
    pa.bool_(): "skips_training has_fleet has_snapshots has_log has_outcomes run_to_failure "
    "has_placeholder_prices decides_by_class retrains_on_drift takes_censored_tails",
    pa.int32(): "stride folds",
    pa.int64(): "seed max_training_rows capacity cells_in_memory unit_seconds calendar_seconds",
    pa.float64(): "failure_price planned_price review_every notice held_out_share life_cap "
    "resample silent_after test_share keep_above",
    pa.list_(pa.string()): "horizons_in_words voters protocols",
    pa.list_(pa.int32()): "window_sizes indexed_sizes trusted_signals",
    pa.list_(pa.float64()): "horizons label_horizons curve_times",
    pa.list_(pa.list_(pa.float64())): "prices",
}


def settings_table(
    session: DuckDBPyConnection, settings: Settings, loads: list[Load], run: dict[str, Any]
) -> pa.Table:
    """Return the settings whole for Python and in typed columns for SQL, with the `run`'s facts."""
    fleet, study, unit = settings.fleet, settings.snapshots.study, time_unit(loads, settings.fleet)
    keys = data_keys(loads, settings)
    row = (
        fleet.model_dump()
        | run
        | keys
        | {
            "settings_json": settings.model_dump_json(exclude={"spark"}),
            "preparation_key": preparation_key(settings),
            "has_fleet": bool(fleet.train),
            "has_snapshots": bool(settings.snapshots.files),
            "indexed_sizes": sorted({*FIXED_WINDOWS, *fleet.window_sizes}),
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
            "horizons_in_words": [
                in_words(horizon, unit) for horizon in fleet.horizons if fleet.train
            ],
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
            "test_share": study.test_share,
            "keep_above": study.keep_above,
        }
    )
    types = {name: kind for kind, names in _COLUMNS.items() for name in names.split()}
    return pa.Table.from_pylist([row], pa.schema(types | dict.fromkeys(keys, pa.string())))


def _signal_numbers(session: DuckDBPyConnection, names: list[str]) -> list[int]:
    signals = session.sql("select name, number from raw.input_columns where kind <> 'attribute'")
    return [number for name, number in signals.fetchall() if name_key(name) in map(name_key, names)]


def _midnights(session: DuckDBPyConnection, zone: str) -> str:
    """Return SQL for the seconds of the UTC day at which the zone's days begin, in any season."""
    query = """
        select distinct epoch(timezone(?, month))::bigint % 86400
        from range(timestamp '2000-01-01', timestamp '2040-01-01', interval 3 months) as t(month)
        order by 1
    """
    return ", ".join(str(second) for (second,) in session.execute(query, [zone]).fetchall())
