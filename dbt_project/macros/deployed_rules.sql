{% macro deployed_rules() %}
    {{ return(described_columns(ref('rules'), 'target') | selectattr('is_deployed') | list) }}
{% endmacro %}
