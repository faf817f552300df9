-- If nothing is called in, how many repairs will each horizon bring?
with risks as (
    unpivot {{ ref('work_list') }}
    on columns('^risk_within_')
    into name risk_column value risk
),

classes as (
    select * from {{ ref('classes') }}
)

select
    classes.label as horizon,
    sum(risks.risk) as expected_repairs,
    sqrt(sum(risks.risk * (1 - risks.risk))) as standard_deviation,
    sum(risks.risk) filter (where risks.is_within_capacity) as among_those_called_in
from risks
inner join classes using (risk_column)
group by classes.label, classes.up_to
order by classes.up_to
