{{ config(materialized='view') }}

-- Expressions from the settings know the inputs by the user's own names.
with named as (
    select
        *
        {{ under_user_names(snapshot_columns(['input'])) }}
    from {{ ref('stg_snapshots') }}
),

derived as (
    select
        {% for column in snapshot_columns(['input', 'target', 'id', 'ignored']) %}
            {{ column.column_name }},
        {% endfor %}
        {% for column in snapshot_columns(['derived']) %}
            try(cast((
                {{ column.expression }}
            ) as double)) as {{ column.column_name }},
        {% endfor %}
        snapshot_id,
        file
    from named
)

select
    {% for column in snapshot_columns(['input', 'target', 'id', 'ignored']) %}
        {{ column.column_name }},
    {% endfor %}
    {% for column in snapshot_columns(['derived']) %}
        if(isfinite({{ column.column_name }}), {{ column.column_name }}, null)
            as {{ column.column_name }},
    {% endfor %}
    snapshot_id,
    file
from derived
