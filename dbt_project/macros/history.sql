{% macro last_published_at() -%}
    (
        select coalesce(max(finished_at), cast('-infinity' as timestamptz)) from meta.runs
        where status = 'published' and run_id <> '{{ invocation_id }}'
    )
{%- endmacro %}


{# Adds to a table that nothing can rebuild, so `--full-refresh` does not drop it. #}
{% materialization history, adapter='duckdb' %}
    {% set table = this.incorporate(type='table') %}
    {% do require_current_parents() %}
    {% set work %}
        {% if load_cached_relation(this) is none %}
            create table {{ table }} as
        {% else %}
            {# Nobody saw them, and the changes in them would otherwise never be reported. #}
            delete from {{ table }} where scored_at > {{ last_published_at() }};
            insert into {{ table }} by name
        {% endif %}
        ({{ compiled_code }}
        );
    {% endset %}
    {{ return(put_in_place(table, work)) }}
{% endmaterialization %}


{# None before the first run that scored. #}
{% macro earlier_history() %}
    {{ return(adapter.get_relation(this.database, this.schema, 'int_prediction_history')) }}
{% endmacro %}
