"""Where dbt looks for the profile type `wearhouse_spark`."""

from dbt_common.exceptions import DbtRuntimeError

from wearhouse.errors import WearhouseError
from wearhouse.pipeline.spark_requirements import require_spark

try:
    require_spark()
except WearhouseError as error:
    raise DbtRuntimeError(str(error)) from None

from wearhouse.spark.adapter import PLUGIN as Plugin

__all__ = ["Plugin"]
