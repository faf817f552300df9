from wearhouse.warehouse.publishing import publish


def model(dbt, session):
    tables = {
        "work_list": dbt.ref("work_list"),
        "asset_scores": dbt.ref("asset_scores"),
        "predictions": dbt.ref("predictions"),
        "model_costs": dbt.ref("model_costs"),
        "confusion_matrix": dbt.ref("confusion_matrix"),
        "assets": dbt.ref("assets"),
        "readouts": dbt.ref("readouts"),
        "classes": dbt.ref("classes"),
        "cost_matrix": dbt.ref("cost_matrix"),
        "comparison_models": dbt.ref("comparison_models"),
        "comparison_grid": dbt.ref("comparison_grid"),
        "comparison_signals": dbt.ref("comparison_signals"),
        "comparison_importances": dbt.ref("comparison_importances"),
        "snapshots": dbt.ref("snapshots"),
        "snapshot_columns": dbt.ref("snapshot_columns"),
        "snapshot_statistics": dbt.ref("snapshot_statistics"),
        "snapshot_correlations": dbt.ref("snapshot_correlations"),
        "snapshot_outliers": dbt.ref("snapshot_outliers"),
        "class_counts": dbt.ref("class_counts"),
        "rule_scores": dbt.ref("rule_scores"),
        "symbolic_variations": dbt.ref("symbolic_variations"),
        "symbolic_formulas": dbt.ref("symbolic_formulas"),
        "symbolic_hyperparameters": dbt.ref("symbolic_hyperparameters"),
        "symbolic_forests": dbt.ref("symbolic_forests"),
        "symbolic_thresholds": dbt.ref("symbolic_thresholds"),
        "data_checks": dbt.ref("data_checks"),
        "signal_quality": dbt.ref("signal_quality"),
        "loads": dbt.ref("loads"),
        "runs": dbt.ref("runs"),
    }
    return publish(session, tables)
