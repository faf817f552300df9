{% set parts = {
    'fleet': [
        'work_list', 'asset_scores', 'asset_reasons', 'risk_trends', 'reason_trends', 'fleet_rules',
        'backtest', 'forward_test', 'cross_validation', 'calibration', 'feature_importance',
        'predictions', 'model_costs', 'confusion_matrix', 'capacity_costs', 'cost_matrix',
        'assets', 'readouts', 'classes', 'set_aside', 'signal_quality', 'signal_shift',
        'work_list_changes', 'silent_assets', 'prediction_history', 'realised_costs',
    ],
    'comparison': [
        'comparison_models', 'comparison_grid', 'comparison_signals', 'comparison_importances',
    ],
    'snapshots': [
        'snapshots', 'snapshot_columns', 'snapshot_statistics', 'snapshot_correlations',
        'snapshot_outliers', 'class_counts', 'rules', 'rule_conditions', 'rule_scores',
        'snapshot_scores',
    ],
    'symbolic_study': [
        'symbolic_variations', 'symbolic_formulas', 'symbolic_hyperparameters', 'symbolic_forests',
        'symbolic_thresholds',
    ],
} %}
{% set records = ['data_checks', 'loads', 'runs', 'model_versions'] %}

-- Plain dbt enables every part. A part is in use if it has data; a study, once it has run.
select unnest({{ names_of(records) }}) as table_name
{% for part, names in parts.items() if has_part(part) %}
    union all
    select unnest({{ names_of(names) }}) as table_name
    from {{ ref('settings') }}
    where
        {{ 'has_fleet' if part in ['fleet', 'comparison'] else 'has_snapshots' }}
        and ({{ part in ['fleet', 'snapshots'] }} or exists (select 1 from {{ ref(names[0]) }}))
{% endfor %}
