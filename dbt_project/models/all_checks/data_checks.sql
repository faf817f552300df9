{{ config(post_hook='{{ print_warnings() }}') }}
{% set of_parts = [
    ('fleet', 'input', 'input_checks'),
    ('fleet', 'prepared', 'prepared_checks'),
    ('snapshots', 'prepared', 'snapshot_checks'),
] %}
-- depends_on: {{ ref('settings') }}

select
    'input' as stage,
    *
from {{ source('wearhouse_raw', 'file_checks') }}
{% for part, stage, name in of_parts if has_part(part) %}
    union all
    select
        '{{ stage }}' as stage,
        *
    from {{ ref(name) }}
{% endfor %}
