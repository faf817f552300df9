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
        "data_checks": dbt.ref("data_checks"),
        "signal_quality": dbt.ref("signal_quality"),
        "loads": dbt.ref("loads"),
        "runs": dbt.ref("runs"),
    }
    return publish(session, tables)
