{# What loggers write where they have no reading. #}
{% macro is_missing_value_code(value) -%}
    case
        when {{ value }} > -1 and {{ value }} < 999 then false
        else abs({{ value }}) in (999, 999.25, 999.9, 999.99, 9999, 9999.9, 9999.99, 99999, 999999, 9999999)
            or {{ value }} in (-1, -99, -99.9, -99.99, -32767, -32768, -2147483648, 32767, 65535)
            or abs({{ value }}) >= 1e30
    end
{%- endmacro %}


{% macro is_positive_reading(value) -%}
    ({{ value }} > 0 and not {{ is_missing_value_code(value) }})
{%- endmacro %}


{# The day of a readout. Ages have no common clock, so there it is the delivery that brought it. #}
{% macro period_of_readout() -%}
    {%- set seconds = setting('calendar_seconds') -%}
    {{ 'floor(readout_time * ' ~ seconds ~ ' / 86400 + 1e-9)' if seconds else 'copy_id' }}
{%- endmacro %}


{# The numbers of the signals of these kinds, apart from those under `fleet.trusted`. #}
{% macro screened_numbers(kinds) %}
    {% set trusted = (setting("array_to_string(trusted_signals, ' ')") or '').split() | map('int') | list %}
    {{ return(input_columns(kinds) | map(attribute='number') | map('int') | reject('in', trusted) | list) }}
{% endmacro %}


{# The rows of `screens`: each has a signal's `number`, or none for whole readouts, and its SQL. #}
{% macro screens() %}
    {{ return(described_columns(ref('screens'), 'screen')) }}
{% endmacro %}


{# The readouts with all columns that these screens read. #}
{% macro readouts_for(screens) -%}
    {%- set boundaries = ref('unit_boundaries') -%}
    {{ ref('stg_readouts') }}
    {%- if screens | selectattr('reason', 'equalto', 'other unit') | list %}
        inner join {{ boundaries }} using (asset_id)
    {%- endif -%}
{%- endmacro %}


{% macro conditions_of(screens, number) %}
    {{ return(screens | selectattr('number', 'equalto', number) | map(attribute='condition') | list) }}
{% endmacro %}


{# A time as messages give it. #}
{% macro time_in_words(number) -%}
    {%- if setting('calendar_seconds') -%}
        strftime(timezone('{{ setting("time_zone") }}', timezone('UTC', {{ as_time(number) }})), '%Y-%m-%d')
    {%- else -%}
        'time ' || printf('%.10g', {{ number }})
    {%- endif -%}
{%- endmacro %}
