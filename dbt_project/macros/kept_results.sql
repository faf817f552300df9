{# The incremental strategy of a study's results: they stay until the study's plan has rows again. #}
{% macro get_incremental_replace_if_planned_sql(arg_dict) %}
    {% if run_query('select 1 from ' ~ left_by_earlier_runs(model.config.meta.plan) ~ ' limit 1') | length %}
        create or replace table {{ arg_dict.target_relation }} as from {{ arg_dict.temp_relation }}
    {% else %}
        select 'kept'
    {% endif %}
{% endmacro %}
