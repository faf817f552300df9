{{ config(materialized='view') }}

{{ host_relation('readouts') }}
