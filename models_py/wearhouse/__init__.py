"""Predictive maintenance as a dbt project on DuckDB."""
