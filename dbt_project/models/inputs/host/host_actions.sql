{{ config(materialized='view') }}

{{ host_relation('actions') }}
