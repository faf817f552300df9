{{ config(materialized='view') }}

with settings as (
    select * from {{ ref('settings') }}
),

candidates as (
    select * from {{ ref('int_decisions') }}
    union all by name
    select * exclude (protocol, fingerprint) from {{ ref('comparison_decisions') }}
    where fingerprint = (select settings.comparison_fingerprint from settings)
)

select * from candidates
where model = (select settings.deploy from settings)
