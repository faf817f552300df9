{#
    Price each row of `scores`, which has a list of class `probabilities`. A row whose
    `chosen_class` is NULL gets the class of least expected cost; of two that tie, the less urgent.
#}
{% macro decide(scores, cost_matrix) -%}
select
    * exclude (chosen_class, expected_costs),
    coalesce(chosen_class, list_position(expected_costs, list_min(expected_costs)) - 1)
        as predicted_class,
    1 - probabilities[1] as failure_risk,
    expected_costs[1] as expected_cost_of_waiting,
    expected_costs[1] - expected_costs[predicted_class + 1] as expected_saving
from (
    select
        scores.*,
        -- Not list_dot_product, which can fail on a column in which some lists are NULL.
        list_transform(
            prices.by_prediction,
            lambda costs: list_sum(
                list_transform(list_zip(costs, scores.probabilities), lambda p: p[1] * p[2])
            )
        ) as expected_costs
    from {{ scores }} as scores
    cross join (
        select list(costs order by predicted_class) as by_prediction
        from (
            select
                predicted_class,
                list(cost order by actual_class) as costs
            from {{ cost_matrix }}
            group by predicted_class
        ) as price_columns
    ) as prices
) as priced
{%- endmacro %}
