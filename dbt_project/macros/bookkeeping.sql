{% macro run_mode() %}
    {% set mode = var('mode', 'build') %}
    {% if mode not in ['build', 'compare'] %}
        {% do exceptions.raise_compiler_error('The variable mode is build or compare, not ' ~ mode) %}
    {% endif %}
    {% set is_selected = invocation_args_dict.get('selector') == 'compare'
        or 'tag:study' in invocation_args_dict.get('select', []) | join(' ') %}
    {{ return('compare' if is_selected else mode) }}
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
        {% for reason in reasons %}
            {% do log('Stopped: ' ~ reason, info=true) %}
        {% endfor %}
        {% set published = results
            | selectattr('node.name', 'equalto', 'published')
            | selectattr('status', 'equalto', 'success')
            | list %}
        update meta.runs set
            finished_at = now(),
            status = '{{ "failed" if reasons else "published" if published else "finished" }}',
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
