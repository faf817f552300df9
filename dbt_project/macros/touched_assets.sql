{# In a `by_asset` model: true for the rows to work out now. It reaches through views and windows. #}
{% macro is_touched() -%}
    {%- if is_on_spark() -%}
        asset_id in (select asset_id from meta.touched)
    {%- else -%}
        asset_id between getvariable('first_asset') and getvariable('last_asset')
        and (getvariable('assets') is null or asset_id in getvariable('assets'))
    {%- endif -%}
{%- endmacro %}


{% macro computed_assets() -%}
    (select asset_id, signature from meta.computed where model = '{{ model.name }}')
{%- endmacro %}


{# Forget the model's assets whose signature has changed, and list those to compute. #}
{% macro plan_touched_assets(starts_over) %}
    {% set signatures %}(
        select
            asset_id,
            loaded_rows,
            hash(signature, {{ model.config.meta.get('also_depends_on', 'null') }}) as signature
        from {{ target.schema }}.int_asset_histories
    ){% endset %}
    delete from meta.computed
    where model = '{{ model.name }}' and (
        {{ starts_over }} or not exists (
            select 1 from {{ signatures }} as current
            where current.asset_id = computed.asset_id and current.signature = computed.signature
        )
    );
    create or replace table meta.touched as
    select
        asset_id,
        signature,
        {% if model.language == 'python' %}
            0
        {% else %}
            sum(loaded_rows) over (order by asset_id)
            * (select count(*) + 8 from {{ target.schema }}.stg_input_columns)
            {# On Spark, a slice becomes a file, and later a task. #}
            // (select {{ 10000000 if is_on_spark() else 'cells_in_memory' }} from {{ target.schema }}.settings)
            + row_number() over (order by asset_id) // 100000
        {% endif %} as slice
    from {{ signatures }} anti join {{ computed_assets() }} using (asset_id)
{% endmacro %}


{# With no asset kept, a slice is all the assets of its range, and needs no list. #}
{% macro choose_slice(slice, is_kept) %}
    {% set own = 'from meta.touched where slice = ' ~ slice %}
    set variable first_asset = (select min(asset_id) {{ own }});
    set variable last_asset = (select max(asset_id) {{ own }});
    set variable assets = (select list(asset_id) {{ own }} and {{ is_kept }});
{% endmacro %}
