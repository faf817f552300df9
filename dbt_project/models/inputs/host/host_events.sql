{{ config(materialized='view') }}

{{ host_relation('events') }}
