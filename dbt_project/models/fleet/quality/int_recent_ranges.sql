{{ config(materialized='by_asset', tags=['distributed'], meta={
    'cache_key': {'settings': '(review_every, trusted_signals)'}
}) }}
{% set gauges = screened_numbers(['gauge']) %}

with readouts as (
    select
        readouts.*,
        readouts.readout_number <= 30 as is_early,
        readouts.readout_number > 30
        and 2 * (totals.last_time - readouts.readout_time) <= settings.review_every as is_recent
    from (
        select * from {{ ref('int_readouts_filled') }}
        where {{ gauges | length > 0 }} and {{ is_touched() }}
    ) as readouts
    inner join {{ ref('int_asset_totals') }} as totals on readouts.asset_id = totals.asset_id
    cross join {{ ref('settings') }} as settings
    where totals.readouts > 30
),

ends as (
    select
        {% for number in gauges %}
            signal_{{ number }},
            signal_{{ number }} = lag(signal_{{ number }}) over history as repeats_{{ number }},
        {% endfor %}
        asset_id,
        is_early,
        is_recent
    from readouts
    where is_early or is_recent
    window history as (partition by asset_id order by readout_number)
)

-- Each list has an entry for each gauge that is screened.
select
    asset_id,
    {% for name, statistic in {
        'repeat_shares': 'avg(if(is_early, cast(repeats_# as integer), null))',
        'early_lows': 'min(if(is_early, signal_#, null))',
        'early_highs': 'max(if(is_early, signal_#, null))',
        'recent_lows': 'min(if(is_recent, signal_#, null))',
        'recent_highs': 'max(if(is_recent, signal_#, null))',
    }.items() %}
        {{ list_of('double', for_each(gauges, statistic)) }} as {{ name }},
    {% endfor %}
    count(*) filter (where is_recent) as recent_readouts
from ends
group by asset_id
