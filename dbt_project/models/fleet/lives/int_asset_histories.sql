with settings as (
    select * from {{ ref('settings') }}
),

labelled_sets as (
    select count(*) as files from {{ ref('ledger') }}
    where status = 'loaded' and role in ('labels', 'remaining_life')
),

life_ends as (
    select
        asset_id,
        sum(hash(ended_at, ending, failed_at)) as ends_hash
    from {{ ref('int_life_ends') }}
    group by asset_id
),

attribute_changes as (
    select
        changes.asset_id,
        sum(hash(changes)) as changes_hash
    from {{ ref('int_attribute_changes') }} as changes
    group by changes.asset_id
),

histories as (
    select
        inventory.asset_id,
        inventory.readouts as loaded_rows,
        inventory.readouts_hash,
        life_ends.ends_hash,
        attribute_changes.changes_hash,
        {% for number in attribute_numbers() %}
            attributes.attribute_{{ number }},
        {% endfor %}
        inventory.split = 'train' as is_learned_from,
        -- Trials need a reserve even where the benchmark is to hold nothing out.
        is_learned_from
        and {{ seeded_draw('settings.seed', 'hold out', 'inventory.asset_id') }}
        < coalesce(nullif(settings.held_out_share, 0), 0.2) as is_reserved,
        is_reserved and labelled_sets.files = 0 and settings.held_out_share > 0 as is_held_out,
        if(is_held_out, 'test', inventory.split) as split,
        -- With no outcome row, an asset is only known to have lasted until its last readout.
        greatest(outcomes.observed_until, inventory.last_time) as last_seen
    from {{ ref('asset_inventory') }} as inventory
    cross join settings
    cross join labelled_sets
    left join life_ends on inventory.asset_id = life_ends.asset_id
    left join attribute_changes on inventory.asset_id = attribute_changes.asset_id
    left join {{ ref('stg_outcomes') }} as outcomes on inventory.asset_id = outcomes.asset_id
    left join {{ ref('stg_attributes') }} as attributes
        on inventory.asset_id = attributes.asset_id and inventory.split = attributes.split
    where inventory.readouts > 0
),

fleet_wide as (
    select
        hash(preparation_key, calendar_seconds, (
            select list((used.kind, used.name, used.is_number) order by used.column_name)
            from {{ ref('stg_input_columns') }} as used
        ), (
            select list((screens.condition, screens.value) order by screens.screen)
            from {{ ref('screens') }} as screens
        ), (
            select sum(hash(stretches.has_readouts, stretches.logged_from, stretches.logged_until))
            from {{ ref('int_log_stretches') }} as stretches
        )) as digest
    from settings
)

select
    * exclude (readouts_hash, ends_hash, changes_hash),
    hash(histories, (select fleet_wide.digest from fleet_wide)) as signature
from histories
