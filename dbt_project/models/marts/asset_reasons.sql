select * from {{ ref('ml_reasons') }}
order by asset_id, rank
