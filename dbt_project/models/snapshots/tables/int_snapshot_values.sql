{{ config(materialized='view') }}

select
    snapshot_id,
    variables,
    unnest(variables) as value,
    generate_subscripts(variables, 1) as variable
from {{ ref('int_snapshot_variables') }}
