"""Operate a workspace: run dbt on it, report its status, and undo a load or a deployment."""
