{#
    For each time of the curve in `decisions`: the chance of a failure until then, less what the life
    gained is worth in failures. Acting at this review gives up the life until the next at the least.
#}
{% macro excess_by_money() -%}
    list_transform(
        decisions.risks,
        lambda risk, place: risk - decisions.risks[settings.at_notice] - decisions.hazard_limit * (
            decisions.running_times[greatest(place, settings.at_next)]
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
