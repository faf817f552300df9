"""The seam between dbt's Python models and the rest of the package."""
