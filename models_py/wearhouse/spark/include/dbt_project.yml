# dbt wants a macro package of every adapter. This one's macros are in the project itself.
name: dbt_wearhouse_spark
config-version: 2
