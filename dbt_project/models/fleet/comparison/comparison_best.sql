{{ config(materialized='view') }}

select * from {{ ref('comparison_grid') }}
where is_best
