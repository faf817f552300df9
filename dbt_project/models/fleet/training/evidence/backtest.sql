{{ config(materialized='view') }}

select
    * exclude (is_later) rename (
        lives as assets,
        median_warning as median_lead_time,
        median_warning_low as median_lead_time_low,
        median_warning_high as median_lead_time_high
    ),
    needless_calls / lives as false_alarms_per_asset
from {{ ref('int_policy_costs') }}
where not is_later
order by policy
