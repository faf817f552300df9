{% macro is_replay() %}
    {{ return(in_workspace() and var('replay_from', none) is not none) }}
{% endmacro %}


{# build, refresh, compare or replay. A host's run is a refresh, unless it has --full-refresh. #}
{% macro run_mode() %}
    {% set selector, mode = invocation_args_dict.get('selector'), var('mode', 'build') %}
    {% if not in_workspace() %}
        {{ return('build' if flags.FULL_REFRESH else 'refresh') }}
    {% elif mode not in ['build', 'refresh', 'compare'] %}
        {% do exceptions.raise_compiler_error('The variable mode is build, refresh or compare.') %}
    {% elif execute and (selector == 'replay') != is_replay() %}
        {% do exceptions.raise_compiler_error(
            "A replay takes both --selector replay and --vars '{replay_from: TIME}'."
        ) %}
    {% endif %}
    {{ return({'score': 'refresh'}.get(selector, selector or mode)) }}
{% endmacro %}


{# The model in which the graph ends. #}
{% macro last_model() %}
    {{ return('replay_published' if is_replay() else 'published' if in_workspace() else 'work_list') }}
{% endmacro %}


{# Whether this is a workspace's refresh that leaves out the training stage. #}
{% macro skips_training() %}
    {{ return(in_workspace() and has_part('fleet') and run_mode() == 'refresh'
        and 'model.wearhouse.ml_model' not in selected_resources) }}
{% endmacro %}


{# The models that the selected ones read, and that this run leaves out. #}
{% macro models_left_out() %}
    {% set selected, left_out = set(selected_resources), [] %}
    {% set still_good = set(['training', 'static'] if skips_training() else []) %}
    {% for id in selected if id.startswith('model.wearhouse.') %}
        {% for parent in graph.nodes[id].depends_on.nodes
            if parent.startswith('model.wearhouse.') and parent not in selected
            and still_good.isdisjoint(graph.nodes[parent].fqn + graph.nodes[parent].tags) %}
            {% do left_out.append(graph.nodes[parent].name) %}
        {% endfor %}
    {% endfor %}
    {{ return(left_out | unique | sort) }}
{% endmacro %}


{# A pre-hook of the models that train, deploy, keep history or publish. #}
{% macro require_whole_run() %}
    {% if execute %}
        {% set has_end = 'model.wearhouse.' ~ last_model() in selected_resources and not flags.EMPTY %}
        {% set left_out = models_left_out() if has_end else [last_model()] %}
        {% if left_out %}
            select {{ stop(as_text('Not published: this run leaves out ' ~ left_out[:3] | join(', ')
                ~ '. Only a whole run trains, deploys or publishes: select +' ~ last_model() ~ '.')) }}
        {% endif %}
    {% endif %}
{% endmacro %}


{# A post-hook that fails its model, and so holds back all that follows, under `dbt run` too. #}
{% macro require_passed(checks) %}
    select {{ stop("string_agg(summary, chr(10))") }} from {{ checks }}
    where status = 'error' having count(*) > 0
{% endmacro %}


{# SQL that ends the run with a message for the user. #}
{% macro stop(message) -%}
    error('WearhouseError: ' || {{ message }})
{%- endmacro %}


{% macro record_start() %}
    create schema if not exists meta;
    create table if not exists meta.runs (
        run_id varchar, command varchar, mode varchar, started_at timestamptz,
        finished_at timestamptz, status varchar, message varchar
    );
    update meta.runs set status = 'interrupted' where status = 'running';
    insert into meta.runs (run_id, command, mode, started_at, status)
    values ('{{ invocation_id }}', '{{ flags.WHICH }}', '{{ run_mode() }}', now(), 'running');
{% endmacro %}


{% macro record_end(results) %}
    {% set reasons = [] %}
    {% for result in results if result.status in ['error', 'fail'] %}
        {% set said = (result.message or '').replace('\n  ', '\n').split('WearhouseError: ') %}
        {% do reasons.extend(said[1:] | map('trim')
            if said[1:] else [result.node.name ~ ': ' ~ said[0].strip().split('\n')[-1]]) %}
    {% endfor %}
    {% set is_published = results | selectattr('node.name', 'equalto', last_model())
        | selectattr('status', 'equalto', 'success') | list %}
    update meta.runs set
        finished_at = now(),
        status = '{{ ('replayed' if is_replay() else 'published') if is_published
            else 'failed' if reasons else 'finished' }}',
        message = nullif({{ as_text(reasons | unique | join('\n')) }}, '')
    where run_id = '{{ invocation_id }}'
{% endmacro %}
