{# The user's columns of the given kinds: counter, gauge or attribute. Empty before a first build. #}
{% macro input_columns(kinds) %}
    {% set table = ref('stg_input_columns') %}
    {% if not execute or load_relation(table) is none %}
        {{ return([]) }}
    {% endif %}
    {% set found = run_query('select * from ' ~ table ~ ' order by number') %}
    {{ return(found.rows | selectattr('kind', 'in', kinds) | list) }}
{% endmacro %}


{% macro signal_numbers() %}
    {{ return(input_columns(['counter', 'gauge']) | map(attribute='number') | map('int') | list) }}
{% endmacro %}


{% macro counter_numbers() %}
    {{ return(input_columns(['counter']) | map(attribute='number') | map('int') | list) }}
{% endmacro %}


{% macro attribute_numbers() %}
    {{ return(input_columns(['attribute']) | map(attribute='number') | map('int') | list) }}
{% endmacro %}


{# The numbered columns under the user's own names, each with a leading comma. #}
{% macro under_user_names(kinds) %}
    {% for column in input_columns(kinds) | sort(attribute='position') %}
        , {{ column.column_name }} as "{{ column.published_name | replace('"', '""') }}"
    {% endfor %}
{% endmacro %}
