{% macro last_published_at() -%}
    (
        select coalesce(max(finished_at), cast('-infinity' as timestamptz)) from meta.runs
        where status = 'published' and run_id <> '{{ invocation_id }}'
    )
{%- endmacro %}


{# Nobody saw them, and the changes in them would otherwise never be reported. #}
{% macro forget_unpublished_predictions() %}
    {% if is_incremental() %}
        delete from {{ this }} where scored_at > {{ last_published_at() }}
    {% endif %}
{% endmacro %}


{# None before the first run that scored. #}
{% macro earlier_history() %}
    {{ return(adapter.get_relation(this.database, this.schema, 'int_prediction_history')) }}
{% endmacro %}
