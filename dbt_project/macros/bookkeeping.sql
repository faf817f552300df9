{% macro is_replay() %}
    {{ return(var('replay_from', none) is not none) }}
{% endmacro %}


{% macro run_mode() %}
    {% set mode = var('mode', 'build') %}
    {% if mode not in ['build', 'refresh', 'compare'] %}
        {% do exceptions.raise_compiler_error('The variable mode is build, refresh or compare.') %}
    {% endif %}
    {% if 'tag:study' in invocation_args_dict.get('select', []) | join(' ') %}
        {{ return('compare') }}
    {% endif %}
    {% set selector = invocation_args_dict.get('selector') %}
    {% if execute and (selector == 'replay') != is_replay() %}
        {% do exceptions.raise_compiler_error(
            "A replay takes both --selector replay and --vars '{replay_from: TIME}'."
        ) %}
    {% elif is_replay() %}
        {{ return('replay') }}
    {% endif %}
    {{ return(selector if selector in ['refresh', 'compare'] else mode) }}
{% endmacro %}


{% macro start_run() %}
    {% if execute %}
        create schema if not exists meta;
        create table if not exists meta.stamps (model varchar primary key, fingerprint varchar);
        create table if not exists meta.runs (
            run_id varchar,
            command varchar,
            mode varchar,
            started_at timestamptz,
            finished_at timestamptz,
            status varchar,
            message varchar
        );
        create table if not exists meta.computed (
            model varchar, asset_id varchar, signature ubigint
        );
        create schema if not exists store;
        create table if not exists store.model_parts (version integer, part varchar, content blob);
        create table if not exists store.models (
            version integer,
            kind varchar,
            trained_at timestamptz,
            reason varchar,
            status varchar,
            recipe varchar,
            inputs varchar,
            failures bigint,
            trial_cost double,
            rival_trial_cost double
        );
        {# The history of formats 1 and 2 lacks these. #}
        {% for column in ['reviewed_at', 'due_by'] %}
            alter table if exists int_prediction_history add column if not exists {{ column }} double;
        {% endfor %}
        update meta.runs set status = 'interrupted' where status = 'running';
        insert into meta.runs (run_id, command, mode, started_at, status)
        values ('{{ invocation_id }}', '{{ flags.WHICH }}', '{{ run_mode() }}', now(), 'running');
    {% endif %}
{% endmacro %}


{% macro finish_run(results) %}
    {% if execute %}
        {% set reasons = [] %}
        {% for result in results if result.status in ['error', 'fail'] %}
            {% do reasons.extend(failure_reasons(result)) %}
        {% endfor %}
        {% set published = results
            | selectattr('node.name', 'equalto', 'replay_published' if is_replay() else 'published')
            | selectattr('status', 'equalto', 'success')
            | list %}
        {% set is_all_rejections = published and results
            | selectattr('status', 'in', ['error', 'fail'])
            | rejectattr('node.name', 'equalto', 'no_file_was_rejected')
            | list | length == 0 %}
        {% for reason in reasons %}
            {% do log(('Rejected: ' if is_all_rejections else 'Stopped: ') ~ reason, info=true) %}
        {% endfor %}
        {% set status = 'replayed' if is_replay() else 'published' %}
        update meta.runs set
            finished_at = now(),
            status = '{{ status if published else "failed" if reasons else "finished" }}',
            message = nullif('{{ reasons | join("\n") | replace("'", "''") }}', '')
        where run_id = '{{ invocation_id }}'
    {% endif %}
{% endmacro %}


{% macro failure_reasons(result) %}
    {% if result.status == 'fail' and 'summary' in result.node.compiled_code %}
        {{ return(run_query(result.node.compiled_code).columns['summary'].values() | list) }}
    {% endif %}
    {% set message = (result.message or '') | trim %}
    {% if 'WearhouseError: ' in message %}
        {{ return([message.split('WearhouseError: ')[-1].split('> in macro')[0]
            | replace('\n  ', '\n') | trim]) }}
    {% endif %}
    {% if 'Out of Memory' in message %}
        {{ return([result.node.name ~ ' ran out of memory. Raise memory_limit in wearhouse.yml.']) }}
    {% endif %}
    {% set causes = modules.re.findall('(?m)^.*(?:Error|Exception): .*$', message) or [message] %}
    {{ return([result.node.name ~ ': ' ~ causes[-1] | trim ~ ' (dbt.log has the details)']) }}
{% endmacro %}


{# SQL that ends the run with a message for the user. #}
{% macro stop(message) -%}
    error('WearhouseError: ' || {{ message }})
{%- endmacro %}
