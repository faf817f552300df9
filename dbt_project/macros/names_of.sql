{# The relations' names, as a table that depends on them. #}
{% macro names_of(relations) -%}
    select unnest({{ relations | map(attribute='identifier') | list }}) as table_name
{%- endmacro %}
