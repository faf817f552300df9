{% set variables = snapshot_columns(['input', 'derived', 'target']) %}

with described as (
    select * from {{ ref('snapshot_columns') }}
),

-- Each cell carries its whole row, which spares joining the cells to themselves.
pairs as (
    select
        variable,
        unnest(range(1, {{ variables | length + 1 }})) as other_variable,
        unnest(cast([
            {% for column in variables %}
                corr(value, variables[{{ column.variable }}]),
            {% endfor %}
        ] as double[])) as correlation
    from {{ ref('int_snapshot_values') }}
    group by variable
)

select
    one.name,
    other.name as other_name,
    if(isfinite(pairs.correlation), round(pairs.correlation, 7), null) as correlation
from pairs
inner join described as one on pairs.variable = one.variable
inner join described as other on pairs.other_variable = other.variable
order by one.position, other.position
