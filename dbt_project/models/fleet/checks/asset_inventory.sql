with histories as (
    select * from {{ ref('loaded_histories') }}
),

records as (
    select
        asset_id,
        was_repaired,
        observed_until,
        true as is_outcome
    from {{ ref('stg_outcomes') }}
    union all by name
    select distinct asset_id from {{ ref('stg_events') }}
    union all by name
    select distinct asset_id from {{ ref('stg_actions') }}
),

answers as (
    select
        records.asset_id,
        coalesce(histories.split, 'train') as split,
        any_value(records.was_repaired) as was_repaired,
        any_value(records.observed_until) as observed_until,
        bool_or(records.is_outcome) as has_answer
    from records
    left join histories on records.asset_id = histories.asset_id
    group by all
),

labels as (
    select * from {{ ref('stg_labels') }}
),

splits_with_answers as (
    select split from {{ ref('ledger') }}
    where status = 'loaded' and role in ('outcomes', 'labels', 'remaining_life')
),

attributes as (
    select * from {{ ref('stg_attributes') }}
),

joined as (
    select
        asset_id,
        split,
        histories.first_time,
        histories.last_time,
        histories.readouts_hash,
        histories.has_only_dates,
        answers.was_repaired,
        answers.observed_until,
        coalesce(histories.readouts, 0) as readouts,
        coalesce(histories.readouts_out_of_order, 0) as readouts_out_of_order,
        answers.has_answer is true or labels.asset_id is not null as has_answer
    from histories
    full join answers using (asset_id, split)
    full join labels using (asset_id, split)
)

select
    asset_id,
    split,
    readouts,
    first_time,
    last_time,
    readouts_out_of_order,
    readouts_hash,
    has_only_dates,
    if((select s.resample from {{ ref('settings') }} as s) is null, readouts, null)
        as readouts_in_use,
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
