with readouts as (
    select
        asset_id,
        split,
        readout_time,
        lag(readout_time) over (partition by asset_id, load_id order by file_row) as time_above
    from {{ ref('stg_readouts') }}
),

histories as (
    select
        asset_id,
        split,
        count(*) as readouts,
        min(readout_time) as first_time,
        max(readout_time) as last_time,
        count(*) filter (where readout_time < time_above) as readouts_out_of_order
    from readouts
    group by asset_id, split
),

answers as (
    select
        asset_id,
        'train' as split,
        was_repaired,
        observed_until
    from {{ ref('stg_outcomes') }}
    union all
    select
        asset_id,
        split,
        null as was_repaired,
        null as observed_until
    from {{ ref('stg_labels') }}
    where answer is not null
),

splits_with_answers as (
    select split from {{ ref('loads') }}
    where role in ('outcomes', 'labels', 'remaining_life')
),

attributes as (
    select * from {{ ref('stg_attributes') }}
    where asset_id is not null
),

joined as (
    select
        histories.first_time,
        histories.last_time,
        answers.was_repaired,
        answers.observed_until,
        coalesce(histories.asset_id, answers.asset_id) as asset_id,
        coalesce(histories.split, answers.split) as split,
        coalesce(histories.readouts, 0) as readouts,
        coalesce(histories.readouts_out_of_order, 0) as readouts_out_of_order,
        answers.asset_id is not null as has_answer
    from histories
    full join answers on histories.asset_id = answers.asset_id and histories.split = answers.split
)

select
    asset_id,
    split,
    readouts,
    first_time,
    last_time,
    readouts_out_of_order,
    count(distinct split) over (partition by asset_id) as splits,
    case when was_repaired then round(last_time - observed_until, 6) end as time_after_repair,
    case when not was_repaired then round(last_time - observed_until, 6) end as time_after_end,
    readouts > 0
    and exists (select 1 from attributes)
    and (asset_id, split) not in (select (a.asset_id, a.split) from attributes as a)
        as lacks_attributes,
    not has_answer and split in (select s.split from splits_with_answers as s) as lacks_outcome
from joined
where asset_id is not null
order by asset_id, split
