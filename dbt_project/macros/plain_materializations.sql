{#
    In place of the adapter's own, which build under another name, swap, and look up grants and
    indexes. Nobody reads the working warehouse during a run, and that took most of a small build.

    A study's table is rebuilt only when the study's `plan` has rows, and otherwise keeps its results.
    A table with a `kept_while` is rebuilt only when the value of that SQL has changed.
#}
{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set table, plan = this.incorporate(type='table'), model.config.meta.get('plan') %}
    {% set key = model.config.meta.get('kept_while') %}
    {% do run_model_hooks(pre_hooks) %}
    {% if is_kept(plan, key) %}
        {% set work = '' %}
    {% elif model.language == 'python' %}
        {% set draft = draft_of_python_model() %}
        {% call statement('python', language='python', auto_begin=false) -%}
            {{- python_job(draft) }}
        {%- endcall %}
        {% set work %}
            drop table if exists {{ table }}; alter table {{ draft }} rename to {{ table.identifier }};
        {% endset %}
    {% else %}
        {% set query = adapter.gathered(compiled_code) if is_on_spark() else compiled_code %}
        {% set work %}create or replace table {{ table }} as ({{ query }}
        );{% endset %}
    {% endif %}
    {% set record %}
        {% if key and work %}
            delete from meta.computed where model = '{{ model.name }}';
            {# What was made from stale parents must not be kept. #}
            insert into meta.computed select '{{ model.name }}', null, hash({{ key }})
            where not exists ({{ stale_parents() }});
        {% endif %}
    {% endset %}
    {{ return(put_in_place(table, work ~ record)) }}
{% endmaterialization %}


{% macro is_kept(plan, key) %}
    {% if load_cached_relation(this) is none %}
        {{ return(false) }}
    {% elif key and not should_full_refresh() %}
        {% set same = 'from ' ~ computed_assets() ~ ' where signature = hash(' ~ key ~ ')' %}
        {{ return(run_query(same) | length > 0) }}
    {% elif plan and plan != model.name %}
        {% set planned = 'select 1 from ' ~ this.incorporate(path={'identifier': plan}) %}
        {{ return(run_query(planned ~ ' limit 1') | length == 0) }}
    {% endif %}
    {{ return(false) }}
{% endmacro %}


{% materialization view, adapter='duckdb' %}
    {% do run_model_hooks(pre_hooks) %}
    {% set query = adapter.spark_view(compiled_code) if is_on_spark() else compiled_code %}
    {% set work %}
        create or replace view {{ this }} as ({{ query }}
        );
        {# It may be a `by_asset` model under the other target. #}
        {% if 'distributed' in model.tags %}
            delete from meta.computed where model = '{{ model.name }}';
        {% endif %}
    {% endset %}
    {{ return(put_in_place(this.incorporate(type='view'), work)) }}
{% endmaterialization %}


{% macro put_in_place(relation, work) %}
    {% set existing = load_cached_relation(this) %}
    {% if existing is not none and existing.type != relation.type %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% call statement('main') %}{{ work }} {{ stamp_model() }}{% endcall %}
    {% do adapter.commit() %}
    {% do run_model_hooks(post_hooks) %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}


{# The table that is to take a Python model's result. #}
{% macro draft_of_python_model() %}
    {% set draft = make_intermediate_relation(this.incorporate(type='table')) %}
    {% do require_current_parents() %}
    {% do run_query('drop table if exists ' ~ draft) %}
    {{ return(draft) }}
{% endmacro %}


{% macro python_job(draft) -%}
    {{ create_table_as(false, draft, compiled_code, 'python') if target.type == 'duckdb' else compiled_code }}
{%- endmacro %}


{% macro run_model_hooks(hooks) %}
    {% for hook in hooks %}
        {% do run_query(render(hook.sql)) %}
    {% endfor %}
{% endmacro %}
