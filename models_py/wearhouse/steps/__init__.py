"""What the dbt project's Python models call. A step gets its relations as arguments."""
