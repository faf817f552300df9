{{ config(tags=['distributed']) }}
{% set suspects = described_columns(ref('suspect_signals'), 'number') %}

with cells as {{ not_materialized() }} (
    {% for suspect in suspects %}
        select
            {{ suspect.number }} as number,
            asset_id,
            readout_time,
            signal_{{ suspect.number }} as value
        from {{ ref('stg_readouts') }}
        union all
    {% endfor %}
    select
        0 as number,
        asset_id,
        readout_time,
        readout_time as value
    from {{ ref('stg_readouts') }}
    where false
),

sorted as {{ not_materialized() }} (
    select
        *,
        if({{ is_missing_value_code('value') }}, null, value) as ordinary
    from cells
    where value is not null
),

histories as (
    select
        number,
        asset_id,
        min(ordinary) as low,
        max(ordinary) as high,
        bool_or(value = 0) as has_zeros,
        -- Small counts come down to zero by chance, and so does whatever comes near it.
        case
            when count(nullif(ordinary, 0)) >= 10
                then
                    (min(ordinary) >= 0 or max(ordinary) <= 0)
                    and 10 * min(abs(nullif(ordinary, 0))) >= avg(abs(nullif(ordinary, 0)))
                    and (min(abs(nullif(ordinary, 0))) >= 5 or bool_or(ordinary <> floor(ordinary)))
        end as keeps_off_zero
    from sorted
    group by number, asset_id
),

signals as (
    select
        number,
        count(*) as assets,
        min(low) as low,
        max(high) as high,
        avg(cast(keeps_off_zero as integer)) >= 0.8
        and avg(cast(keeps_off_zero as integer)) filter (where has_zeros) > 0.5 as keeps_off_zero
    from histories
    group by number
),

codes as (
    select distinct
        number,
        value
    from sorted
    where ordinary is null
),

readings as (
    select
        sorted.number,
        sorted.asset_id,
        sorted.readout_time,
        bool_or(sorted.value = 0) as is_zero
    from sorted
    semi join signals on sorted.number = signals.number and signals.keeps_off_zero
    semi join {{ ref('suspect_signals') }} as suspects
        on sorted.number = suspects.number and suspects.has_rare_zeros
    group by sorted.number, sorted.asset_id, sorted.readout_time
),

neighbours as (
    select
        *,
        lag(is_zero) over history as was_zero,
        lead(is_zero) over history as stays_zero
    from readings
    window history as (partition by number, asset_id order by readout_time)
),

spells as (
    select
        number,
        count(distinct readout_time) as occasions
    from neighbours
    where is_zero and was_zero is not true
    group by number
    -- A sensor that never read, or that reads again at once, has not died.
    having bool_or(was_zero is not null and stays_zero is not false)
)

select
    codes.number,
    codes.value
from codes
inner join signals on codes.number = signals.number
where
    greatest(codes.value - signals.high, signals.low - codes.value)
    > (signals.high - signals.low) / 4
    or (codes.value < 0 and signals.low >= 0)

union all

-- Zeros that the fleet has often shown are a stop or a kind of fault, which the model can learn.
select
    spells.number,
    0 as value
from spells
inner join signals on spells.number = signals.number
where spells.occasions < greatest(12, signals.assets / 10)
