"""Great Expectations, set up to check pandas frames and to do nothing else."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import pandas as pd
import pyarrow as pa

from wearhouse.errors import WearhouseError

os.environ["GX_ANALYTICS_ENABLED"] = "false"


def read_expectation(entry: dict[str, Any], place: str) -> Any:
    """Build an expectation from a suite's entry. An error names its `place`."""
    pandas_batches()
    from great_expectations.exceptions.exceptions import GreatExpectationsError
    from great_expectations.expectations.expectation_configuration import ExpectationConfiguration

    try:
        return ExpectationConfiguration(**{"kwargs": {}} | entry).to_domain_obj()
    except (GreatExpectationsError, TypeError, ValueError) as error:
        reason = " ".join(str(error).split())
        raise WearhouseError(f"{place} is not valid: {reason}. Correct or remove it.") from None


@cache
def pandas_batches() -> Any:
    """Import and set up Great Expectations, and return its batch definition for frames."""
    with _without("pyspark", "pyspark.sql.connect"):
        import great_expectations as gx
    from great_expectations.data_context.types.base import ProgressBarsConfig
    from great_expectations.execution_engine import pandas_execution_engine

    # It would hash every cell for each expectation, to label results that are not kept.
    pandas_execution_engine.HASH_THRESHOLD = 0
    logging.getLogger("great_expectations").addHandler(logging.NullHandler())
    logging.getLogger("great_expectations").propagate = False
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    asset = context.data_sources.add_pandas("warehouse").add_dataframe_asset("table")
    return asset.add_batch_definition_whole_dataframe("whole")


def forget_frames() -> None:
    """Free the last batch that Great Expectations validated, and Arrow's unused memory."""
    if pandas_batches.cache_info().currsize:
        is_empty = {"type": "expect_table_row_count_to_equal", "kwargs": {"value": 0}}
        batch = pandas_batches().get_batch({"dataframe": pd.DataFrame()})
        batch.validate(read_expectation(is_empty, "Wearhouse"))
    pa.default_memory_pool().release_unused()


@contextmanager
def _without(*modules: str) -> Iterator[None]:
    """Hide modules from an import. Importing PySpark warns, and in a notebook exits."""
    hidden: dict[str, Any] = dict.fromkeys(set(modules) - sys.modules.keys())
    sys.modules.update(hidden)
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
