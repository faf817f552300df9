{# The ledger comes before the fingerprint, which is made from it. #}
{% macro stamped_parents() %}
    {% set parents = [] %}
    {% for parent in model.depends_on.nodes if parent.startswith('model.') %}
        {% do parents.append(parent.split('.')[-1]) %}
    {% endfor %}
    {{ return(parents | reject('equalto', 'ledger') | list) }}
{% endmacro %}


{# SQL for the current model's parents that do not carry the fingerprint of data and settings. #}
{% macro stale_parents() %}
    select unnest(cast({{ stamped_parents() }} as varchar[]))
    except
    select model from meta.stamps
    where fingerprint = (select fingerprint from {{ target.schema }}.settings)
{% endmacro %}


{# A model carries the fingerprint only if all of its parents do. The ledger carries its run. #}
{% macro stamp_model() %}
    {% if execute and model.name == 'ledger' %}
        insert or replace into meta.stamps values ('ledger', '{{ invocation_id }}')
    {% elif execute %}
        insert or replace into meta.stamps
        select '{{ model.name }}', if(exists ({{ stale_parents() }}), null, fingerprint)
        from {{ target.schema }}.settings
    {% endif %}
{% endmacro %}


{# For models that keep or publish work: their inputs must be of the present fingerprint. #}
{% macro require_current_parents() %}
    {% if execute and stamped_parents() %}
        {% set stale = run_query(stale_parents() ~ ' order by 1').columns[0].values() %}
        {% if stale %}
            {% do exceptions.raise_compiler_error(
                'WearhouseError: Not published: ' ~ stale[:3] | join(', ')
                ~ ' did not come from the present files and settings. Run a whole build.'
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}
