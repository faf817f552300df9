{{ config(materialized='view', tags=['static']) }}

with settings as (
    select * from {{ ref('settings') }}
),

candidates as (
    select * from {{ ref('int_decisions') }}
    {% if has_part('comparison') %}
        union all by name
        select * exclude (protocol, fingerprint) from {{ ref('comparison_decisions') }}
        where fingerprint = (select settings.comparison_key from settings)
    {% endif %}
)

select * from candidates
where model = (select settings.deploy from settings)
