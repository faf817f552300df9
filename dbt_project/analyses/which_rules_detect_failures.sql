-- Which formula detects each failure, and how well does it do beside a black box?
with deployed as (
    select * from {{ ref('rules') }}
    where is_deployed
),

scores as (
    select * from {{ ref('rule_scores') }}
)

select
    rule.target,
    deployed.formula,
    rule.precision,
    rule.recall,
    rule.f1,
    black_box.f1 as lightgbm_f1,
    rule.note
from scores as rule
left join deployed on rule.target = deployed.target
left join scores as black_box on rule.target = black_box.target and black_box.method = 'lightgbm'
where rule.method = 'rule'
order by rule.target
