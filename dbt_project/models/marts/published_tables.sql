{{ config(materialized='view') }}

{{ names_of([
    ref('work_list'),
    ref('asset_scores'),
    ref('asset_reasons'),
    ref('capacity_costs'),
    ref('cross_validation'),
    ref('backtest'),
    ref('calibration'),
    ref('feature_importance'),
    ref('signal_shift'),
    ref('predictions'),
    ref('model_costs'),
    ref('confusion_matrix'),
    ref('assets'),
    ref('readouts'),
    ref('classes'),
    ref('cost_matrix'),
    ref('comparison_models'),
    ref('comparison_grid'),
    ref('comparison_signals'),
    ref('comparison_importances'),
    ref('data_checks'),
    ref('signal_quality'),
    ref('loads'),
    ref('runs'),
]) }}
union all
select table_name from {{ ref('snapshot_tables') }}
