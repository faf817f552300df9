{{ config(tags=['distributed']) }}
{% set seconds = setting('calendar_seconds') %}
{% set signals = signal_numbers()[:20] %}
{% set day = 86400 / (seconds or 1) %}

with readouts as {{ not_materialized() }} (
    select * from {{ ref('stg_readouts') }}
    where {{ seconds is not none }}
),

overruling as (
    select
        asset_id,
        readout_time,
        max(copy_id) as copy_id
    from readouts
    group by asset_id, readout_time
    having min(copy_id) < max(copy_id)
),

reached as (
    select
        asset_id,
        copy_id,
        max(max(readout_time)) over (partition by asset_id order by copy_id) as last_time
    from readouts
    where asset_id in (select overruling.asset_id from overruling)
    group by asset_id, copy_id
),

aged as (
    select
        overruling.asset_id,
        overruling.copy_id,
        overruling.readout_time,
        (reached.last_time - overruling.readout_time) / {{ day }} as days_old
    from overruling
    inner join reached using (asset_id, copy_id)
    where reached.last_time - overruling.readout_time > 60 * {{ day }}
),

-- A correction or a blank changes a signal or two. Another day's readout changes nearly all.
compared as (
    select
        aged.copy_id,
        aged.readout_time,
        aged.days_old,
        {{ (for_each(signals, 'if(min(signal_#) < max(signal_#), 1, 0)') + ['0']) | join(' + ') }}
            as changed,
        {{ (for_each(signals, 'if(count(signal_#) > 1, 1, 0)') + ['0']) | join(' + ') }} as shared
    from aged
    inner join readouts using (asset_id, readout_time)
    group by aged.asset_id, aged.copy_id, aged.readout_time, aged.days_old
)

-- A delivery's only changes to old readouts would, a year later, be the very next ones.
select
    copy_id,
    -- Its other rows of those days are as wrong, though they meet no old readout.
    min(readout_time) - 7 * {{ day }} as first_time,
    max(readout_time) + 7 * {{ day }} as last_time
from compared
group by copy_id
having
    3 * sum(changed) > 2 * sum(shared)
    and max(days_old) < 366
    -- Last year's date is written for weeks in January, and seldom at other times.
    and min(days_old) > 334
    and (max(days_old) > 361 or (min(readout_time) / {{ day }} + 1) % 365.25 < 32)
