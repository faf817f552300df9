{% set variables = snapshot_columns(['input', 'derived', 'target']) %}
{% set inputs = snapshot_columns(['input']) | length %}

with categories as (
    select * from {{ ref('stg_snapshot_categories') }}
),

coded as (
    select
        snapshots.snapshot_id,
        cast([
            {% for column in variables %}
                {% if column.is_number %}
                    snapshots.{{ column.column_name }},
                {% else %}
                    codes_{{ column.variable }}.code,
                {% endif %}
            {% endfor %}
        ] as double[]) as variables
    from {{ ref('int_snapshots_derived') }} as snapshots
    {% for column in variables if not column.is_number %}
        left join categories as codes_{{ column.variable }}
            on
                codes_{{ column.variable }}.position = {{ column.position }}
                and lower(codes_{{ column.variable }}.category)
                = lower(snapshots.{{ column.column_name }})
    {% endfor %}
),

-- Where most rows are copies, as with only a few categories, they are separate operations.
keyed as (
    select
        *,
        variables[1:{{ inputs }}] as inputs,
        case
            when 2 * count(distinct inputs) over () < count(*) over ()
                then row_number() over (partition by inputs order by variables)
        end as copy_number
    from coded
)

-- Drawn from the inputs, so that a stray copy stays with its original and no label moves a row.
select
    keyed.snapshot_id,
    keyed.variables,
    {{ seeded_draw('settings.seed', 'order', 'keyed.inputs, keyed.copy_number') }} as draw,
    {{ seeded_draw('settings.seed', 'test', 'keyed.inputs, keyed.copy_number') }}
    < settings.test_share as is_test
from keyed
cross join {{ ref('settings') }} as settings
