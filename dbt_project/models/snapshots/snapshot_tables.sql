{{ config(materialized='view') }}

{{ names_of([
    ref('snapshots'),
    ref('snapshot_columns'),
    ref('snapshot_statistics'),
    ref('snapshot_correlations'),
    ref('snapshot_outliers'),
    ref('class_counts'),
    ref('rules'),
    ref('rule_conditions'),
    ref('rule_scores'),
    ref('snapshot_scores'),
    ref('fleet_rules'),
    ref('symbolic_variations'),
    ref('symbolic_formulas'),
    ref('symbolic_hyperparameters'),
    ref('symbolic_forests'),
    ref('symbolic_thresholds'),
]) }}
