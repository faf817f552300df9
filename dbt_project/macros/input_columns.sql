{# The rows of a table that describes the user's columns. None before a first build. #}
{% macro described_columns(table, order) %}
    {% if not execute or load_relation(table) is none %}
        {{ return([]) }}
    {% endif %}
    {{ return(run_query('select * from ' ~ table ~ ' order by ' ~ order).rows | list) }}
{% endmacro %}


{% macro input_columns(kinds) %}
    {% set columns = described_columns(ref('stg_input_columns'), 'number') %}
    {{ return(columns | selectattr('kind', 'in', kinds) | list) }}
{% endmacro %}


{% macro snapshot_columns(roles, order='variable') %}
    {% set columns = described_columns(ref('snapshot_columns'), order) %}
    {{ return(columns | selectattr('role', 'in', roles) | list) }}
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
{% macro under_user_names(columns) %}
    {% for column in columns | sort(attribute='position') %}
        , {{ column.column_name }} as "{{ column.published_name | replace('"', '""') }}"
    {% endfor %}
{% endmacro %}


{# A column for the risk within each horizon, shortest first, each with a trailing comma. #}
{% macro risk_columns(probabilities) %}
    {% for horizon in described_columns(ref('classes'), 'up_to') | selectattr('class') %}
        least(1, list_sum({{ probabilities }}[{{ horizon.class | int + 1 }}:])) as {{ horizon.risk_column }},
    {% endfor %}
{% endmacro %}


{# `template` once for each number, which takes the place of its `#`. #}
{% macro for_each(numbers, template) %}
    {% set texts = [] %}
    {% for number in numbers %}
        {% do texts.append(template.replace('#', number | string)) %}
    {% endfor %}
    {{ return(texts) }}
{% endmacro %}
