{# A parallel sum of floats ends in digits that vary from run to run; this drops them. #}
{% macro repeatable(aggregate) -%}
    cast(printf('%.7g', {{ aggregate }}) as double)
{%- endmacro %}
