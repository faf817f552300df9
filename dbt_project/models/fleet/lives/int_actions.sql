{{ config(materialized='view', tags=['static']) }}

select actions.* from {{ ref('stg_actions') }} as actions
cross join {{ ref('int_calendar') }} as calendar
where
    actions.action in ('booked', 'inspected')
    or (actions.action_time > calendar.entries_until) is not true
