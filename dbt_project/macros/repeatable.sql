{#
    A parallel sum of floats ends in digits that vary from run to run; this drops them. The nudge
    takes it off a tie, which those digits would break, and each engine in its own way.
#}
{% macro repeatable(aggregate) -%}
    cast(printf('%.7g', ({{ aggregate }}) * (1 + 1e-11)) as double)
{%- endmacro %}


{# In floating point, 64.4 - 16.4 is a little over 48. Spark's `round(x, 6)` breaks ties otherwise. #}
{% macro to_six_decimals(number) -%}
    (round(({{ number }}) * 1e6) / 1e6)
{%- endmacro %}
