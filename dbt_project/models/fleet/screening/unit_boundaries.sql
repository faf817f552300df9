{{ config(tags=['distributed']) }}
{% set changes = described_columns(ref('unit_changes'), 'change') %}
{% set period = period_of_readout() %}

-- Assets differ in size, so each has its own boundary, halfway from its last values to the new.
select
    {% for change in changes %}
        {% set signal = 'signal_' ~ change.number %}
        {% set since = period ~ ' - ' ~ change.first_period %}
        {% set is_before = since ~ ' < 0 and ' ~ is_positive_reading(signal) %}
        {% set before = 'if(' ~ is_before ~ ', ' ~ signal ~ ', null)' %}
        {% set just_before = 'if(' ~ since ~ ' >= -3, ' ~ before ~ ', null)' %}
        sqrt({{ change.factor }}) * coalesce(
            {{ repeatable('avg(' ~ just_before ~ ')') }},
            {{ last_known_by(before, '(readout_time, load_id)') }}
        ) as boundary_{{ change.change }},
    {% endfor %}
    asset_id
from {{ ref('stg_readouts') }}
where {{ changes | length > 0 }}
group by asset_id
