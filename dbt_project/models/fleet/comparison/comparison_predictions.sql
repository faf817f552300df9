-- Priced now and kept, since labels and prices may have changed by the time this is read.
select
    decisions.model,
    decisions.protocol,
    evaluations.*,
    decisions.predicted_class,
    decisions.failure_risk,
    prices.cost,
    decisions.fingerprint
from {{ ref('comparison_decisions') }} as decisions
inner join {{ ref('int_evaluations') }} as evaluations using (asset_id, readout_number)
inner join {{ ref('cost_matrix') }} as prices using (actual_class, predicted_class)
