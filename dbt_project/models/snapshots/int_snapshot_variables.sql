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
)

-- Drawn from the inputs alone: copies of a row stay together, and no label moves a row.
select
    coded.snapshot_id,
    coded.variables,
    {{ seeded_draw('settings.seed', 'order', 'coded.variables[1:%d]' % inputs) }} as draw,
    {{ seeded_draw('settings.seed', 'test', 'coded.variables[1:%d]' % inputs) }}
    < settings.test_share as is_test
from coded
cross join {{ ref('settings') }} as settings
