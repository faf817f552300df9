{% set is_dated = setting('calendar_seconds') %}
{% set most_decisions = 10000000 %}
-- depends_on: {{ ref('data_checks') }}

with settings as (
    select * from {{ ref('settings') }}
),

asked as (
    select trim({{ as_text(var('replay_from', '')) }}) as typed
),

timed as (
    select
        asked.typed,
        calendar.*,
        {% if is_dated %}
            epoch(case
                when not regexp_matches(asked.typed, '^\d{4}-\d') then null
                when regexp_matches(asked.typed, ':[\d.]+ ?(Z|UTC|[-+][\d:]+)$')
                    then try_cast(asked.typed as timestamptz)
                else timezone(settings.time_zone, try_cast(asked.typed as timestamp))
            end) / settings.calendar_seconds as first_review,
        {% else %}
            try_cast(asked.typed as double) as first_review,
        {% endif %}
        1 + floor({{ to_six_decimals('(records_end - first_review) / review_every') }}) as reviews
    from asked
    cross join {{ ref('int_calendar') }} as calendar
    cross join settings
)

select
    first_review,
    cast(reviews as bigint) as reviews
from timed
where
    case
        when training_assets = 0
            then {{ stop("'A replay needs a fleet, and the settings name none.'") }}
        when first_review is null
            then {{ stop(
                "'The replay cannot start from \"' || typed || '\". Give --from (the dbt variable "
                ~ "replay_from) as " ~ ('a date such as 2024-03-31, or \"2024-03-31 06:00\".'
                if is_dated else 'a number, like the times of the readouts.') ~ "'"
            ) }}
        when first_review not between records_begin and records_end
            then {{ stop(
                "'The replay cannot start from ' || typed || ': the records run from ' || "
                ~ as_time('records_begin') ~ " || ' to ' || " ~ as_time('records_end') ~ " || '.'"
            ) }}
        when reviews * training_assets > {{ most_decisions }}
            then {{ stop(
                "format('A replay of {:,} reviews of {:,} assets is over the limit of {:,} "
                ~ "decisions. Start later, or lengthen fleet.review_every.', "
                ~ "cast(reviews as bigint), training_assets, " ~ most_decisions ~ ")"
            ) }}
        else true
    end
