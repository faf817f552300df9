{{ config(materialized='view') }}

{{ host_relation('attributes') }}
