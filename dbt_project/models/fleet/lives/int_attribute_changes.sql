{% set attributes = for_each(attribute_numbers(), 'attribute_#') %}
{% set digest = 'hash(' ~ (['asset_id'] + attributes) | join(', ') ~ ')' %}
-- depends_on: {{ ref('settings') }}

with stretches as (
    select * from {{ source('wearhouse_raw', 'attributes') }}
    qualify
        count(distinct {{ digest }}) filter (where as_of is not null) over (partition by asset_id)
        > 1
),

-- A value with no stretch of time holds from the start.
points as (
    select
        *,
        unnest(if(until is null, [cast('-infinity' as double)], [as_of, until])) as since
    from stretches
),

spans as (
    select
        asset_id,
        load_id,
        min(as_of) as first_time,
        max(until) as last_time
    from stretches
    where
        until is not null
        and {{ any_of(for_each(attribute_numbers(), 'attribute_# is not null')) }}
    group by asset_id, load_id
),

carried as (
    select
        {% for name in attributes %}
            last_value(points.{{ name }} ignore nulls) over history as {{ name }},
        {% endfor %}
        points.asset_id,
        points.since,
        row_number() over history as place
    from points
    anti join spans
        on
            points.asset_id = spans.asset_id
            and points.load_id < spans.load_id
            and points.since between spans.first_time and spans.last_time
    window history as (
        partition by points.asset_id
        order by points.since, points.as_of, points.load_id rows unbounded preceding
    )
),

settled as (
    select
        * exclude (place),
        {{ digest }} as digest
    from carried
    qualify place = max(place) over (partition by asset_id, since)
)

select * exclude (digest) from settled
qualify digest is distinct from lag(digest) over (partition by asset_id order by since)
