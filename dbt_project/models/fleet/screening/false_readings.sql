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
        bool_and(ordinary = floor(ordinary)) as is_whole,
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
        bool_and(is_whole) as is_whole,
        avg(cast(keeps_off_zero as integer)) >= 0.8 as mostly_keeps_off_zero,
        avg(cast(keeps_off_zero as integer)) filter (where has_zeros) > 0.5 as falls_at_once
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

-- A signal that comes near a number may well hit it.
isolated as (
    select codes.* from codes
    anti join sorted
        on codes.number = sorted.number and sorted.ordinary / codes.value between 0.67 and 1.5
),

readings as (
    select
        sorted.number,
        sorted.asset_id,
        sorted.readout_time,
        bool_or(sorted.value = 0) as is_zero
    from sorted
    semi join signals
        on
            sorted.number = signals.number
            and signals.mostly_keeps_off_zero and signals.falls_at_once
    semi join {{ ref('suspect_signals') }} as suspects
        on sorted.number = suspects.number and suspects.has_rare_zeros
    group by sorted.number, sorted.asset_id, sorted.readout_time
),

neighbours as (
    select
        *,
        lag(is_zero) over history as was_zero,
        -- The latest readout stands for those to come, unless they come soon.
        coalesce(
            lead(is_zero) over history,
            readout_time - lag(readout_time) over history > {{ setting('review_every') }} / 100
        ) as stays_zero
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
    having bool_or(was_zero is not null and stays_zero)
)

select
    isolated.number,
    isolated.value
from isolated
inner join signals on isolated.number = signals.number
where
    case
        when isolated.value = -1 then signals.mostly_keeps_off_zero
        -- A count can really fill its register.
        when isolated.value in (32767, 65535) then not signals.is_whole
        else true
    end

union all

-- Zeros that the fleet has often shown are a stop or a kind of fault, which the model can learn.
select
    spells.number,
    0 as value
from spells
inner join signals on spells.number = signals.number
where spells.occasions < greatest(12, signals.assets / 10)
