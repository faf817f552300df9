{#
    For each time of the curve in `decisions`: the chance of a failure until then, less what the life
    gained is worth in failures. For an asset that is due, that life is the one until the next review.
    Its deadline does not wait for the notice, so its chance counts from the review itself.
#}
{% macro excess_by_money() -%}
    list_transform(
        decisions.risks,
        lambda risk, place: risk - if(decisions.is_due, 0, decisions.risks[settings.at_notice])
        - decisions.hazard_limit * (
            decisions.running_times[if(decisions.is_due, settings.at_next, greatest(place, settings.at_next))]
            - decisions.running_times[settings.at_notice]
        )
    )
{%- endmacro %}


{# The same chance, less the risk at which a miss and a false alarm are expected to cost the same. #}
{% macro excess_by_class() -%}
    list_transform(
        decisions.risks,
        lambda risk: risk - settings.planned_price / (settings.planned_price + settings.failure_price)
    )
{%- endmacro %}
