{# A number in [0, 1) that depends only on the seed and the keys: not on row order or threads. #}
{% macro seeded_draw(seed, purpose, keys) -%}
    ({{ md5_number("concat_ws('|', " ~ seed ~ ", '" ~ purpose ~ "', " ~ keys ~ ")") }} % 1000000000)
    / 1e9
{%- endmacro %}


{# The order in which `assets` are dealt into folds. It reads `settings`. #}
{% macro dealing_order(assets) -%}
    {{ assets }}.repairs desc,
    {{ seeded_draw('settings.seed', 'fold', assets ~ '.asset_id') }} asc,
    {{ assets }}.asset_id asc
{%- endmacro %}


{# The chance of each of a group's rows, when two groups share a budget and neither wastes any. #}
{% macro sampling_chance(own_rows, all_rows, budget) -%}
    least(1, greatest({{ budget }} / 2, {{ budget }} - ({{ all_rows }} - {{ own_rows }})) / {{ own_rows }})
{%- endmacro %}
