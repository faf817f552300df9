{#
    An incremental table that recomputes touched assets whole. `meta.computed` holds the signature
    with which each asset's rows were made, and is written in one transaction with them: so a killed
    run leaves no asset half done. The work goes in slices that fit in memory.
#}
{% materialization by_asset, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set table = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}

    {% do require_current_parents() %}
    {% do run_model_hooks(pre_hooks) %}
    {% if is_on_spark() %}{% do adapter.forget_wasteful_files(model.name) %}{% endif %}
    {% call statement('plan') %}
        {{ plan_touched_assets(starts_over=existing is none or should_full_refresh()) }}
    {% endcall %}
    {% if is_on_spark() %}
        {% do adapter.update_by_asset(model.name, compiled_code) %}
        {% call statement('main') %}{{ stamp_model() }}{% endcall %}
        {{ return({'relations': [this.incorporate(type='view')]}) }}
    {% endif %}

    {% set is_kept = run_query('select 1 from ' ~ computed_assets() ~ ' limit 1') | length > 0 %}
    {% if is_kept %}
        {% do run_query('delete from ' ~ table ~ ' where asset_id not in (select asset_id from '
            ~ computed_assets() ~ ')') %}
    {% else %}
        {% do drop_relation_if_exists(existing) %}
    {% endif %}
    {% do adapter.commit() %}

    {% set slices = run_query('select distinct slice from meta.touched order by 1').columns[0] %}
    {% for slice in slices.values() or ([] if is_kept else [0]) %}
        {% set query = compiled_code %}
        {% if model.language == 'python' %}
            {% set draft = draft_of_python_model() %}
            {% call statement('python', language='python', auto_begin=false) -%}
                {{- python_job(draft) }}
            {%- endcall %}
            {% set query = 'select * from ' ~ draft %}
        {% endif %}
        {% call statement('main') %}
            {{ choose_slice(slice, is_kept) }}
            {% if is_kept or not loop.first %}
                insert into {{ table }} by name ({{ query }});
            {% else %}
                create table {{ table }} as ({{ query }});
            {% endif %}
            {% if draft %}drop table {{ draft }};{% endif %}
            insert into meta.computed
            select '{{ model.name }}', asset_id, signature from meta.touched where slice = {{ slice }}
        {% endcall %}
        {% do adapter.commit() %}
    {% else %}
        {% do store_raw_result('main', message='KEPT', code='KEPT', rows_affected=0) %}
    {% endfor %}

    {% do run_query(stamp_model()) %}
    {% do run_model_hooks(post_hooks) %}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}
