"""Predictive maintenance as a dbt project on DuckDB."""

from wearhouse.errors import WearhouseError
from wearhouse.notebook import Wearhouse

__all__ = ["Wearhouse", "WearhouseError"]
