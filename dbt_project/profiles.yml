wearhouse:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('WEARHOUSE_WORKSPACE', '../data') }}/.wearhouse/warehouse.duckdb"
      # One model at a time: DuckDB and the kernels each use every core already.
      threads: 1
      plugins:
        - module: wearhouse.warehouse.plugin
