wearhouse:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: &warehouse "{{ env_var('WEARHOUSE_WORKSPACE', '../data') }}/.wearhouse/warehouse.duckdb"
      # One model at a time: DuckDB and the kernels each use every core already.
      threads: 1
      plugins:
        - module: wearhouse.pipeline.plugin
    # dbt-spark, extended in wearhouse/spark/adapter.py. Spark's own settings are in wearhouse.yml.
    spark:
      type: wearhouse_spark
      method: session
      host: localhost
      schema: main
      path: *warehouse
      threads: 1
