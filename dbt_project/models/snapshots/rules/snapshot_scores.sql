{{ config(materialized='view') }}
{% set rules = described_columns(ref('rules'), 'target') | selectattr('is_deployed') | list %}

with judged as (
    select
        snapshot_id,
        unnest(cast([
            {% for rule in rules %}
                {{ as_text(rule.target) }},
            {% endfor %}
        ] as varchar[])) as target,
        unnest(cast([
            {% for rule in rules %}
                {{ rule.fired_sql }},
            {% endfor %}
        ] as varchar[])) as condition
    from {{ ref('snapshots') }}
)

select
    judged.snapshot_id,
    judged.target,
    judged.condition is not null as is_predicted,
    judged.condition,
    snapshots.variables[targets.variable] = targets.code as is_actual
from judged
inner join {{ ref('int_snapshot_variables') }} as snapshots
    on judged.snapshot_id = snapshots.snapshot_id
left join {{ ref('int_snapshot_targets') }} as targets on judged.target = targets.target
order by judged.snapshot_id, judged.target
