{# Whether this is a workspace's own project, and not a package in a host project. #}
{% macro in_workspace() %}
    {{ return(project_name == 'wearhouse') }}
{% endmacro %}


{# Whether a part's models are enabled: fleet, comparison, snapshots or symbolic_study. #}
{% macro has_part(part) %}
    {% set whole = {'comparison': 'fleet', 'symbolic_study': 'snapshots'}.get(part, part) %}
    {% set is_on = var('wearhouse_' ~ whole, true) and var('wearhouse_' ~ part, true) %}
    {{ return(is_on and (part == 'fleet' or in_workspace())) }}
{% endmacro %}


{# dbt would prefer a host's model of the same name. Only the host's own inputs may be its models. #}
{% macro ref() %}
    {% set package = [] if varargs | length > 1 or 'host' in model.fqn else ['wearhouse'] %}
    {{ return(builtins.ref(*(package + varargs | list), **kwargs)) }}
{% endmacro %}


{# For this package's models only. A host's naming could part them from their `meta` and `store`. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ target.schema }}{{ '' if '.wearhouse/' in target.path else '_wearhouse' }}
{%- endmacro %}


{% macro generate_alias_name(custom_alias_name, node) -%}
    {{ custom_alias_name or node.name }}
{%- endmacro %}


{# What stands before the names of the schemas `raw`, `store` and `meta`. #}
{% macro schema_prefix() %}
    {{ return('' if in_workspace() else target.schema ~ '_wearhouse_') }}
{% endmacro %}


{# One of the host's relations; or, without its var, a relation that says so. #}
{% macro host_relation(role) -%}
    {% set relation = var('wearhouse_' ~ role, none) or '(select true as wearhouse_is_unset)' %}
    {% if execute and (flags.EMPTY or relation.startswith(('ref(', 'source('))) %}
        {% do exceptions.raise_compiler_error(
            'Wearhouse cannot learn from no rows. With --empty, add --exclude package:wearhouse+.'
            if flags.EMPTY else 'Put {{ and }} around the value of the var wearhouse_' ~ role ~ '.'
        ) %}
    {% endif %}
    select * from {{ relation }}
{%- endmacro %}


{# A post-hook. In a workspace, the commands print these. #}
{% macro print_warnings() %}
    {% if execute and not in_workspace() %}
        {% for row in run_query("select summary from " ~ this ~ " where status = 'warning'") %}
            {% do exceptions.warn('Wearhouse: ' ~ row.summary) %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{# A later stage's table as earlier runs left it, or none. #}
{% macro left_by_earlier_runs(name) %}
    {{ return(adapter.get_relation(this.database, this.schema, name)) }}
{% endmacro %}


{% macro as_text(value) -%}
    '{{ value | string | replace("'", "''") }}'
{%- endmacro %}


{# The models' names as a SQL list, which makes them parents of the present model. #}
{% macro names_of(models) -%}
    [{% for name in models %}'{{ ref(name).identifier }}', {% endfor %}]
{%- endmacro %}
