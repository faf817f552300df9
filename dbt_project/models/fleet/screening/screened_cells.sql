{{ config(tags=['distributed']) }}
{% set rules = screens() %}

with readouts as {{ not_materialized() }} (
    select * from {{ readouts_for(rules) }}
),

-- The first screen that a reading fails is its reason.
cells as (
    {% for rule in rules + [{'screen': 0, 'condition': 'false'}] %}
        {% set earlier = rules[:loop.index0] %}
        select
            {{ rule.screen }} as screen,
            asset_id,
            readout_time,
            load_id,
            file_row
        from readouts
        where
            {{ rule.condition }}
            and {{ any_of(conditions_of(earlier, none) + conditions_of(earlier, rule.number)) }}
            is not true
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

-- What a later load has corrected needs no more attention.
select
    cells.screen,
    cells.asset_id,
    count(*) as readouts,
    min(cells.readout_time) as first_time,
    max(cells.readout_time) as last_time,
    max(cells.load_id) as last_load_id,
    min_by(cells.load_id, cells.readout_time) as load_id,
    min_by(cells.file_row, cells.readout_time) as file_row
from cells
anti join readouts
    on
        cells.asset_id = readouts.asset_id
        and cells.readout_time = readouts.readout_time
        and cells.load_id < readouts.load_id
group by cells.screen, cells.asset_id
