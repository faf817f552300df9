from wearhouse.steps.fleet import read_fleet
from wearhouse.steps.replay import score_replay
from wearhouse.steps.run import Run


def model(dbt, session):
    run = Run(session, dbt.ref("wearhouse", "settings"))
    fleet = read_fleet(
        run,
        dbt.ref("wearhouse", "int_readouts_prepared"),
        dbt.ref("wearhouse", "int_assets"),
        dbt.ref("wearhouse", "stg_input_columns"),
    )
    return score_replay(
        run,
        fleet,
        dbt.ref("wearhouse", "replay_trainings"),
        dbt.ref("wearhouse", "int_training_points"),
        dbt.ref("wearhouse", "int_reviews"),
    )
