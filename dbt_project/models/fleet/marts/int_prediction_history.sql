{# Nothing can rebuild this table. Unpublished rows go, or their changes would be lost. #}
{{ config(
    materialized='incremental',
    incremental_strategy='append',
    full_refresh=false,
    pre_hook=['{{ require_whole_run() }}', "{% if is_incremental() %} delete from {{ this }}
        where scored_at > (select last_published_at from {{ ref('this_run') }}) {% endif %}"],
) }}
-- depends_on: {{ ref('this_run') }}

with present as (
    select
        scores.asset_id,
        assets.last_time as as_of,
        reviews.reviewed_at,
        reviews.reviewed_at + advice.due_in as due_by,
        deployed.version as model_version,
        scores.status,
        scores.in_service,
        scores.predicted_class,
        scores.failure_risk,
        scores.expected_saving,
        scores.remaining_life,
        settings.horizons,
        coalesce(settings.calendar_seconds, 1) as unit_seconds
    from {{ ref('asset_scores') }} as scores
    inner join {{ ref('int_assets') }} as assets on scores.asset_id = assets.asset_id
    inner join {{ ref('int_current_reviews') }} as reviews on scores.asset_id = reviews.asset_id
    inner join {{ ref('int_advice') }} as advice on scores.asset_id = advice.asset_id
    cross join {{ ref('ml_model') }} as deployed
    cross join {{ ref('settings') }} as settings
),

previous as (
    {% if is_incremental() %}
        select * from {{ this }}
        qualify scored_at = max(scored_at) over (partition by asset_id)
    {% else %}
        select * from present
        where false
    {% endif %}
)

-- An asset whose readouts were all withdrawn gets a last row, with no score.
select
    '{{ invocation_id }}' as run_id,
    now() as scored_at,
    coalesce(present.asset_id, previous.asset_id) as asset_id,
    present.* exclude (asset_id),
    (present.status = 'open' and present.predicted_class > 0) is true as is_flagged,
    (previous.status = 'open' and previous.predicted_class > 0) is true as was_flagged
from present
full join previous on present.asset_id = previous.asset_id
where
    -- A quiet asset's risk moves a little at every review, which is no news.
    (present.failure_risk <> previous.failure_risk and present.reviewed_at = previous.reviewed_at)
    {% for column in ['as_of', 'model_version', 'status', 'predicted_class'] %}
        or present.{{ column }} is distinct from previous.{{ column }}
    {% endfor %}
