{#
    An incremental table that recomputes touched assets whole, in slices that fit in memory.
    `meta.computed` holds the signature with which each asset's rows were made, and is written in one
    transaction with them, so a killed run leaves no asset half done.
#}
{% materialization by_asset, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set table, existing = this.incorporate(type='table'), load_cached_relation(this) %}
    {% set touched = 'meta.touched' if is_on_spark() else 'temp.main.touched' %}
    {% set own = 'from ' ~ computed_assets() ~ ' where model = ' ~ as_text(model.name) %}

    {% if is_on_spark() %}{% do adapter.forget_wasteful_files(model.name) %}{% endif %}
    {% call statement('plan') %}
        {{ plan_touched_assets(touched, own, existing is none or should_full_refresh()) }}
    {% endcall %}
    {% set plan = run_query('select count(*), coalesce(max(slice), 0), (select count(*) ' ~ own
        ~ ') from ' ~ touched).rows[0] | map('int') | list %}
    {% set assets, last_slice, kept = plan %}

    {% if is_on_spark() %}
        {% do adapter.update_by_asset(model.name, compiled_code) %}
    {% else %}
        {% if kept %}
            {% do run_query('delete from ' ~ table ~ ' where asset_id not in (select asset_id ' ~ own ~ ')') %}
        {% else %}
            {% do drop_relation_if_exists(existing) %}
        {% endif %}
        {% do adapter.commit() %}
        {% for slice in range(last_slice + 1) if assets or not kept %}
            {% set draft = make_intermediate_relation(table) if model.language == 'python' %}
            {% if draft %}
                {% do run_query('drop table if exists ' ~ draft) %}
                {% call statement('python', language='python') -%}
                    {{- create_table_as(false, draft, compiled_code, 'python') }}
                {%- endcall %}
            {% endif %}
            {% call statement('slice') %}
                {{ compute_slice(table, 'from ' ~ draft if draft else compiled_code,
                    touched ~ ' where slice = ' ~ slice, kept > 0, loop.first) }}
                {{ 'drop table ' ~ draft if draft }}
            {% endcall %}
            {% do adapter.commit() %}
        {% endfor %}
    {% endif %}

    {% do store_raw_result('main', message='COMPUTED ' ~ assets ~ ' of ' ~ (assets + kept)
        ~ ' assets', code='COMPUTED', rows_affected=assets) %}
    {{ return({'relations': [table.incorporate(type='view') if is_on_spark() else table]}) }}
{% endmaterialization %}


{# In a `by_asset` model: true for the rows to work out now. Anywhere else, as in `dbt show`, for all. #}
{% macro is_touched() -%}
    {%- if is_on_spark() -%}
        asset_id in (select asset_id from meta.touched)
    {%- else -%}
        (getvariable('first_asset') is null
        or asset_id between getvariable('first_asset') and getvariable('last_asset'))
        and (getvariable('assets') is null or asset_id in getvariable('assets'))
    {%- endif -%}
{%- endmacro %}


{% macro computed_assets() %}
    {{ return(api.Relation.create(schema=schema_prefix() ~ 'meta', identifier='computed')) }}
{% endmacro %}


{# What `by_asset` needs. Python reads readouts by `in_slices` too. #}
{% macro create_bookkeeping() %}
    create schema if not exists {{ computed_assets().without_identifier() }};
    create table if not exists {{ computed_assets() }} (model varchar, asset_id varchar, signature ubigint);
    create or replace macro {{ computed_assets().without_identifier() }}.in_slices(assets, rows_at_once, assets_at_once) as table
    select * exclude (place), dense_rank() over (order by place) - 1 as slice from (
        select *, sum(readouts) over by_id // rows_at_once + row_number() over by_id // assets_at_once as place
        from query_table(assets) window by_id as (order by asset_id)
    )
{% endmacro %}


{#
    Forget the model's assets whose signature has changed, and list those to compute. The model's
    `meta.cache_key` adds to each signature: it has an expression for each of some one-row models.
#}
{% macro plan_touched_assets(touched, own, starts_over) %}
    {% set home = this.without_identifier() %}
    create or replace temp table signatures as
    select asset_id, loaded_rows as readouts, hash(signature
        {%- for name, value in model.config.meta.get('cache_key', {}).items() -%}
            , (select {{ value }} from {{ home }}.{{ name }})
        {%- endfor -%}
    ) as signature
    from {{ home }}.int_asset_histories;
    delete {{ own }} and ({{ starts_over }} or not exists (
        select 1 from signatures
        where signatures.asset_id = computed.asset_id and signatures.signature = computed.signature
    ));
    delete from signatures where asset_id in (select asset_id {{ own }});
    {# On Spark, a slice becomes a file, and later a task. #}
    set variable rows_at_once = (select {{ 10000000 if is_on_spark() else 'cells_in_memory' }}
        // (select count(*) + 8 from {{ home }}.stg_input_columns) from {{ home }}.settings);
    create or replace {{ 'temp' if not is_on_spark() }} table {{ touched }} as
    select
        asset_id,
        {# Rows that may come from stale parents are computed again in the next run. #}
        {{ '0::ubigint as' if models_left_out() }} signature,
        {{ '0 as' if model.language == 'python' }} slice
    from {{ computed_assets().without_identifier() }}.in_slices(signatures, getvariable('rows_at_once'), 100000)
{% endmacro %}


{# Add the `query`'s rows for these `assets`. With none kept, their range needs no list. #}
{% macro compute_slice(table, query, assets, is_kept, is_first) %}
    set variable first_asset = (select min(asset_id) from {{ assets }});
    set variable last_asset = (select max(asset_id) from {{ assets }});
    set variable assets = (select list(asset_id) from {{ assets }} and {{ is_kept }});
    {{ 'create table ' ~ table ~ ' as' if is_first and not is_kept else 'insert into ' ~ table ~ ' by name' }}
    ({{ query }}
    );
    insert into {{ computed_assets() }} select '{{ model.name }}', asset_id, signature from {{ assets }};
{% endmacro %}
