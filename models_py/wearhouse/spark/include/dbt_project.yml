name: dbt_wearhouse_spark
config-version: 2
