{{ config(tags=['distributed']) }}
{% set changes = described_columns(ref('unit_changes'), 'change') %}
{% set period = period_of_readout() %}

-- Assets differ in size, so each has its own boundary: halfway from its last values to the new ones.
select
    {% for change in changes %}
        {% set signal = 'signal_' ~ change.number %}
        {% set before %}
            if({{ period }} < {{ change.first_period }} and {{ is_positive_reading(signal) }}, {{ signal }}, null)
        {% endset %}
        sqrt({{ change.factor }}) * coalesce(
            {{ repeatable('avg(if(' ~ period ~ ' >= ' ~ change.first_period ~ ' - 3, ' ~ before ~ ', null))') }},
            {{ last_known_by(before, '(readout_time, load_id)') }}
        ) as boundary_{{ change.change }},
    {% endfor %}
    asset_id
from {{ ref('stg_readouts') }}
where {{ changes | length > 0 }}
group by asset_id
