{#
    A model tagged `distributed` is in the SQL that DuckDB and Spark share, with these macros where
    they differ. All other models are small, and run in DuckDB under either target.
#}
{% macro is_on_spark() %}
    {{ return(target.type != 'duckdb' and 'distributed' in model.tags) }}
{% endmacro %}


{# Each row's nearest row of the same asset, in `relation`, at or after its time. #}
{% macro join_next(relation, alias, time, rows, row_time) -%}
    {%- set is_same_asset = rows ~ '.asset_id = ' ~ alias ~ '.asset_id' -%}
    {%- set is_next = rows ~ '.' ~ row_time ~ ' <= ' ~ alias ~ '.' ~ time -%}
    {%- if is_on_spark() -%}
        asof join {{ relation }} as {{ alias }} match_condition ({{ is_next }}) on {{ is_same_asset }}
    {%- else -%}
        asof inner join {{ relation }} as {{ alias }} on {{ is_same_asset }} and {{ is_next }}
    {%- endif -%}
{%- endmacro %}


{# `lag` or `lead`, to the nearest value that is not NULL. #}
{% macro nearest_known(direction, value) -%}
    {{ direction }}({{ value }}{{ ') ignore nulls' if is_on_spark() else ' ignore nulls)' }}
{%- endmacro %}


{# The value in the row where `order` is greatest, even if it is NULL. #}
{% macro last_by(value, order) -%}
    {{ 'max_by' if is_on_spark() else 'arg_max_null' }}({{ value }}, {{ order }})
{%- endmacro %}


{% macro last_known_by(value, order) -%}
    max_by({{ value }}, {{ order }}){{ ' filter (where ' ~ value ~ ' is not null)' if is_on_spark() }}
{%- endmacro %}


{# An aggregate that changes with any row's `columns`, whatever the order of the rows. #}
{% macro digest_of(columns) -%}
    {%- if is_on_spark() -%}
        xxhash64(sum(cast(xxhash64({{ columns }}) as decimal(20))))
    {%- else -%}
        hash(sum(hash({{ columns }})))
    {%- endif -%}
{%- endmacro %}


{% macro md5_number(text) -%}
    {%- if is_on_spark() -%}
        cast(conv(hex(reverse(unhex(substr(md5({{ text }}), 17)))), 16, 10) as decimal(20))
    {%- else -%}
        md5_number_lower({{ text }})
    {%- endif -%}
{%- endmacro %}


{% macro list_of(type, items=[]) -%}
    {%- if is_on_spark() -%}
        cast(array({{ items | join(', ') }}) as array<{{ type }}>)
    {%- else -%}
        cast([{{ items | join(', ') }}] as {{ type }}[])
    {%- endif -%}
{%- endmacro %}


{# Spark's planner runs out of memory on a long chain of `or`. #}
{% macro any_of(conditions) -%}
    {%- if is_on_spark() -%}
        array_contains({{ list_of('boolean', conditions) }}, true)
    {%- else -%}
        ({{ conditions | join(' or ') or 'false' }})
    {%- endif -%}
{%- endmacro %}


{% macro without_nulls(list) -%}
    {%- if is_on_spark() -%}
        array_compact({{ list }})
    {%- else -%}
        list_filter({{ list }}, lambda item: item is not null)
    {%- endif -%}
{%- endmacro %}


{% macro length_of(list) -%}
    cast({{ 'array_size' if is_on_spark() else 'len' }}({{ list }}) as bigint)
{%- endmacro %}


{# Counted from 1. #}
{% macro item_of(list, place) -%}
    {{ 'element_at' if is_on_spark() else 'list_extract' }}({{ list }}, {{ place }})
{%- endmacro %}


{% macro each_of(list) -%}
    {{ 'explode' if is_on_spark() else 'unnest' }}({{ list }})
{%- endmacro %}


{# DuckDB would hold a CTE that is read twice in memory. #}
{% macro not_materialized() -%}
    {{ '' if is_on_spark() else 'not materialized' }}
{%- endmacro %}
