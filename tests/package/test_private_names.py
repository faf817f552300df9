"""Libraries still honour the private names that the package relies on.

Any release may drop such a name, so `pyproject.toml` caps these libraries' versions. Run this
before raising a cap.
"""

import sys
from importlib import import_module
from unittest import mock

import duckdb
import numpy as np
import pandas as pd
import pytest
from dbt.adapters.contracts.connection import Connection
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from numba.core.cpu import CPUTargetOptions

from wearhouse.checks.library import pandas_batches
from wearhouse.compiling import inner
from wearhouse.symbolic.engines import gplearn_classifier


def dropped(library, name, module):
    return f"{library} no longer honours `{name}`. Adapt wearhouse/{module}, or cap its version."


def same(values):
    return values


@pytest.mark.parametrize(
    ("option", "mark"),
    [("_nrt", "NRT_"), ("no_cfunc_wrapper", "@cfunc."), ("no_cpython_wrapper", "@_ZN7cpython")],
)
def test_numba_leaves_out_reference_counts_and_wrappers(option, mark):
    def code_of(kernel):
        kernel.compile("float64[::1](float64[::1])")
        return kernel.inspect_llvm(kernel.signatures[0])

    message = dropped("numba", option, "compiling.py")
    assert hasattr(CPUTargetOptions, option), message
    assert mark not in code_of(inner(same)), message
    opposite = inner(same)
    opposite.targetoptions[option] = not opposite.targetoptions[option]
    assert mark in code_of(opposite), f"numba no longer writes {mark}, by which this test judges."


def test_numba_renews_a_kernels_cache_when_another_file_of_its_package_changes(
    tmp_path, monkeypatch
):
    package = tmp_path / "edited"
    package.mkdir()
    (package / "kernel.py").write_text(
        "from edited.constant import VALUE\nfrom wearhouse.compiling import entry\n"
        "@entry\ndef value():\n    return VALUE\n"
    )
    monkeypatch.syspath_prepend(tmp_path)

    def run_with(value):
        (package / "constant.py").write_text(f"VALUE = {value}")
        kernel = import_module("edited.kernel").value
        result = kernel()
        for name in ("edited", "edited.kernel", "edited.constant"):
            del sys.modules[name]
        return result, bool(kernel.stats.cache_hits)

    assert [run_with(1), run_with(1)] == [(1, False), (1, True)]
    assert run_with(22) == (22, False), dropped("numba", "__qualname__", "compiling.py")


def test_great_expectations_does_not_hash_the_frames(monkeypatch):
    def is_hashed():
        batch = pandas_batches().get_batch({"dataframe": pd.DataFrame({"a": [1]})})
        return "pandas_data_fingerprint" in batch.batch_markers

    message = dropped("Great Expectations", "HASH_THRESHOLD", "checks/library.py")
    assert not is_hashed(), message
    engine = import_module("great_expectations.execution_engine.pandas_execution_engine")
    monkeypatch.setattr(engine, "HASH_THRESHOLD", 10**9)
    assert is_hashed(), message


def test_dbt_duckdb_keeps_the_open_warehouse_where_it_can_be_closed(tmp_path, monkeypatch):
    message = dropped("dbt-duckdb", "DuckDBConnectionManager._ENV", "pipeline/running.py")
    assert hasattr(DuckDBConnectionManager, "_ENV"), message
    monkeypatch.setattr(DuckDBConnectionManager, "_ENV", None)
    path = str(tmp_path / "warehouse.duckdb")
    credentials = DuckDBCredentials(database="warehouse", schema="main", path=path)
    connection = DuckDBConnectionManager.open(Connection("duckdb", "test", credentials))
    DuckDBConnectionManager.close(connection)
    assert hasattr(DuckDBConnectionManager._ENV, "close"), message
    DuckDBConnectionManager._ENV.close()
    try:
        duckdb.connect(path, read_only=True).close()
    except duckdb.ConnectionException:
        pytest.fail(message)


def test_scikit_learn_checks_sample_weights():
    message = dropped("scikit-learn", "_check_sample_weight", "symbolic/classifier.py")
    check = getattr(import_module("sklearn.utils.validation"), "_check_sample_weight", None)
    assert check, message
    options = {"dtype": np.float64, "ensure_non_negative": True}
    assert check(None, np.zeros(2), **options).tolist() == [1, 1], message
    with pytest.raises(ValueError, match="Negative"):
        check([1, -1], np.zeros(2), **options)


def test_gplearn_keeps_its_best_program_as_a_list_of_nodes():
    classifier = gplearn_classifier({"population_size": 20, "generations": 1, "random_state": 0})
    best = getattr(classifier.fit([[0.0], [1.0]], [0, 1]), "_program", None)
    message = dropped("gplearn", "_program", "symbolic/engines.py")
    assert isinstance(getattr(best, "program", None), list), message


@pytest.fixture
def pyspark():
    return pytest.importorskip("pyspark")


def test_pyspark_keeps_the_running_context(pyspark):
    message = dropped("PySpark", "SparkContext._active_spark_context", "spark/cluster.py")
    assert hasattr(pyspark.SparkContext, "_active_spark_context"), message
    with mock.patch.object(pyspark.SparkContext, "_active_spark_context") as running:
        assert pyspark.SparkContext.getOrCreate() is running, message


def test_pyspark_keeps_the_gateway_to_its_jvm(pyspark):
    message = dropped("PySpark", "SparkContext._gateway", "spark/cluster.py")
    assert hasattr(pyspark.SparkContext, "_gateway"), message
    gateway = mock.Mock()
    with mock.patch.multiple(pyspark.SparkContext, _gateway=None, _jvm=None):
        pyspark.SparkContext._ensure_initialized(gateway=gateway)
        assert pyspark.SparkContext._gateway is gateway, message


def test_pyspark_makes_its_configuration_in_the_given_jvm(pyspark):
    message = dropped("PySpark", "SparkConf(_jvm=...)", "spark/cluster.py")
    jvm = mock.Mock()
    try:
        pyspark.SparkConf(_jvm=jvm)
    except TypeError:
        pytest.fail(message)
    assert jvm.SparkConf.called, message
