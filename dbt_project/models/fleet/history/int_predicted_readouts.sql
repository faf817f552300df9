{{ config(tags=['distributed']) }}

with predictions as (
    select
        history.run_id,
        history.asset_id,
        history.as_of,
        coalesce(settings.resample, 0) as step
    from {{ ref('int_prediction_history') }} as history
    cross join {{ ref('settings') }} as settings
    where history.in_service
)

select
    predictions.run_id,
    predictions.asset_id,
    readouts.life,
    readouts.is_too_late,
    readouts.actual_class,
    readouts.ending,
    readouts.logged_until,
    readouts.time_left
from predictions
-- A resampled step moves on until it is complete.
{{ join_next(ref('int_readouts_labelled'), 'readouts', 'readout_time', 'predictions', 'as_of') }}
where readouts.readout_time - predictions.as_of <= predictions.step
