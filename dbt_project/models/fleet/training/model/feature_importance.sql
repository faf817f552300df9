select * from {{ ref('ml_importance') }}
order by risk_share desc, signal asc, measure asc
