from wearhouse.steps.run import Run
from wearhouse.steps.training import find_training_due


def model(dbt, session):
    dbt.ref("wearhouse", "data_checks")
    return find_training_due(
        Run(session, dbt.ref("wearhouse", "settings")),
        dbt.ref("wearhouse", "int_assets"),
        dbt.ref("wearhouse", "stg_input_columns"),
        dbt.ref("wearhouse", "int_signal_summaries"),
        dbt.ref("wearhouse", "signal_levels"),
    )
