{# A model tagged `distributed` is worked out by Spark. Every result lands in the driver's warehouse. #}
{% macro wearhouse_spark__create_table_as(temporary, relation, compiled_code, language='sql') -%}
    {%- do kwargs.clear() -%}
    {%- if language == 'python' -%}
        {{ compiled_code }}
    {%- else -%}
        create or replace table {{ relation }} as (
            {{ adapter.gathered(compiled_code) if is_on_spark() else compiled_code }}
        )
    {%- endif -%}
{%- endmacro %}


{# Put the draft of a model's rows in its place, or merge it in by the macro `finish`. #}
{% macro put_in_place(finish=none) %}
    {% set table, draft = this.incorporate(type='table'), make_intermediate_relation(this) %}
    {% do drop_other_type(table) %}
    {% call statement('main') %}
        {% if finish %}
            {{ finish({'target_relation': table, 'temp_relation': draft}) }}; drop table {{ draft }}
        {% else %}
            drop table if exists {{ table }}; alter table {{ draft }} rename to {{ table.identifier }}
        {% endif %}
    {% endcall %}
    {{ run_hooks(post_hooks) }}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [table]}) }}
{% endmacro %}


{% macro drop_other_type(relation) %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and existing.type != relation.type %}{% do adapter.drop_relation(existing) %}{% endif %}
{% endmacro %}


{% macro wearhouse_spark__get_incremental_append_sql(arg_dict) %}
    insert into {{ arg_dict.target_relation }} by name from {{ arg_dict.temp_relation }}
{% endmacro %}


{% materialization table, adapter='wearhouse_spark', supported_languages=['sql', 'python'] %}
    {{ run_hooks(pre_hooks) }}
    {% call statement('draft', language=model.language) -%}
        {{- create_table_as(false, make_intermediate_relation(this), compiled_code, model.language) }}
    {%- endcall %}
    {{ return(put_in_place()) }}
{% endmaterialization %}


{% materialization incremental, adapter='wearhouse_spark', supported_languages=['sql', 'python'] %}
    {% set strategy = context['get_incremental_' ~ config.get('incremental_strategy') ~ '_sql'] %}
    {{ run_hooks(pre_hooks) }}
    {% call statement('draft', language=model.language) -%}
        {{- create_table_as(false, make_intermediate_relation(this), compiled_code, model.language) }}
    {%- endcall %}
    {{ return(put_in_place(strategy if load_cached_relation(this) else none)) }}
{% endmaterialization %}


{% materialization view, adapter='wearhouse_spark' %}
    {% do drop_other_type(this.incorporate(type='view')) %}
    {% call statement('main') %}
        create or replace view {{ this }} as (
            {{ adapter.spark_view(compiled_code) if is_on_spark() else compiled_code }}
        )
    {% endcall %}
    {{ return({'relations': [this.incorporate(type='view')]}) }}
{% endmaterialization %}
