select asset_id from {{ ref('int_asset_totals') }}
where readouts > readout_times
