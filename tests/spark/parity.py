"""Hold one workspace's tables, and the features behind them, to another's."""

from contextlib import contextmanager
from unittest import mock

import duckdb
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.pipeline.running import build
from wearhouse.spark.spread_fleet import SparkFleet

TOLERANCE = 1e-9
PREPARED = ["int_readouts_prepared", "int_readouts_labelled", "int_windows_indexed", "int_assets"]
OF_THE_RUN = {"run_id", "scored_at", "loaded_at", "trained_at", "started_at", "finished_at"}
# Each engine has its own hash function.
OF_THE_RUN |= {"signature"}


def assert_same_results(workspace, expected, *, but=()):
    with duckdb.connect(expected.results, read_only=True) as session:
        names = {name for (name,) in session.sql("show tables").fetchall()}
    _assert_same(workspace.results, expected.results, sorted(names - {"runs", *but}))


def assert_same_preparation(workspace, expected):
    _assert_same(workspace.warehouse, expected.warehouse, PREPARED)


def assert_same_builds(on_spark, on_duckdb):
    """Builds both. The features are those of all that training asks for."""
    with _features_of(Fleet) as expected:
        build(on_duckdb)
    with _features_of(SparkFleet) as found:
        build(on_spark, target="spark")
    assert sum(values.size for values in found) > 100_000
    # Spark's tasks go on to score with features that never reach the driver.
    for values, wanted in zip(found, expected, strict=False):
        assert_allclose(values, wanted, rtol=TOLERANCE)
    assert_same_preparation(on_spark, on_duckdb)
    assert_same_results(on_spark, on_duckdb)


@contextmanager
def _features_of(kind):
    computed, features = [], kind.features

    def record(*arguments, **options):
        computed.append(features(*arguments, **options))
        return computed[-1]

    with mock.patch.object(kind, "features", record):
        yield computed


def _assert_same(database, expected, names):
    with (
        duckdb.connect(database, read_only=True) as found,
        duckdb.connect(expected, read_only=True) as wanted,
    ):
        for name in names:
            columns = [column for column in wanted.table(name).columns if column not in OF_THE_RUN]
            keys = sorted(columns, key=lambda column: column not in ("asset_id", "readout_number"))
            listed = ", ".join(f'"{column}"' for column in keys)
            own, others = (
                side.sql(f"select {listed} from {name} order by all") for side in (found, wanted)
            )
            assert own.types == others.types, name
            assert_frame_equal(own.df(), others.df(), rtol=TOLERANCE, atol=0, obj=name)
