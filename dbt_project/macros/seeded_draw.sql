{# A number in [0, 1) that depends only on the seed and the keys: not on row order or threads. #}
{% macro seeded_draw(seed, purpose, keys) -%}
    ({{ md5_number("concat_ws('|', " ~ seed ~ ", '" ~ purpose ~ "', " ~ keys ~ ")") }} % 1000000000)
    / 1e9
{%- endmacro %}
