from wearhouse.steps.fleet import read_fleet
from wearhouse.steps.run import Run
from wearhouse.steps.training import train_candidate


def model(dbt, session):
    run = Run(session, dbt.ref("wearhouse", "settings"))
    fleet = read_fleet(
        run,
        dbt.ref("wearhouse", "int_readouts_prepared"),
        dbt.ref("wearhouse", "int_assets"),
        dbt.ref("wearhouse", "stg_input_columns"),
    )
    return train_candidate(
        run,
        fleet,
        due=dbt.ref("wearhouse", "ml_training_due"),
        points=dbt.ref("wearhouse", "int_training_points"),
        validation=dbt.ref("wearhouse", "int_validation_points"),
        reviews=dbt.ref("wearhouse", "int_reviews"),
        summaries=dbt.ref("wearhouse", "int_signal_summaries"),
        levels=dbt.ref("wearhouse", "signal_levels"),
    )
