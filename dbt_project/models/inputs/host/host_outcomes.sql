{{ config(materialized='view') }}

{{ host_relation('outcomes') }}
