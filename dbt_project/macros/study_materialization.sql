{# A table that is rebuilt only when its study's plan has rows, and otherwise keeps its results. #}
{% materialization study, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set existing = load_cached_relation(this) %}
    {% set table = this.incorporate(type='table') %}
    {% set plan = this.incorporate(path={'identifier': model.config.meta.plan}) %}

    {{ run_hooks(pre_hooks) }}
    {% if existing is not none and run_query('select 1 from ' ~ plan ~ ' limit 1') | length == 0 %}
        {% do store_raw_result('main', message='KEPT', code='KEPT', rows_affected=0) %}
    {% else %}
        {% set draft = make_intermediate_relation(table) %}
        {% do drop_relation_if_exists(load_cached_relation(draft)) %}
        {% call statement('main', language=model.language) -%}
            {{- create_table_as(false, draft, compiled_code, model.language) }}
        {%- endcall %}
        {% do drop_relation_if_exists(existing) %}
        {% do adapter.rename_relation(draft, table) %}
    {% endif %}

    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}
