{# One of the settings. None before a first build. #}
{% macro setting(name) %}
    {% set settings = ref('settings') %}
    {% if not execute or load_relation(settings) is none %}
        {{ return(none) }}
    {% endif %}
    {{ return(run_query('select ' ~ name ~ ' from ' ~ settings).rows[0][0]) }}
{% endmacro %}


{# Models count calendar time in the settings' unit since 1970. This gives a timestamp back. #}
{% macro as_time(number) -%}
    {%- set seconds = setting('calendar_seconds') -%}
    {%- if seconds -%}
        epoch_ms(cast(round({{ number }} * {{ seconds }} * 1000) as bigint))
    {%- else -%}
        {{ number }}
    {%- endif -%}
{%- endmacro %}


{# The midnight before a calendar time, in the zone of the files. It reads `settings`. #}
{% macro start_of_day(number) -%}
    epoch(timezone(settings.time_zone, date_trunc('day', timezone(
        settings.time_zone, to_timestamp(round({{ number }} * settings.calendar_seconds))
    )))) / settings.calendar_seconds
{%- endmacro %}


{# One row for each asset and time that the model sees. #}
{% macro readouts_in_use() %}
    {% set resampled, latest = ref('int_readouts_resampled'), ref('int_readouts_latest') %}
    {{ return(resampled if setting('resample') else latest) }}
{% endmacro %}


{# The number of the first readout in a window of this size. No window reaches into an earlier life. #}
{% macro window_start(size) -%}
    readout_number - least({{ size }}, number_in_life) + 1
{%- endmacro %}
