from wearhouse.steps.replay import score_replay
from wearhouse.steps.training import fleet_of


def model(dbt, session):
    fleet = fleet_of(
        session,
        dbt.ref("settings"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("int_assets"),
        dbt.ref("stg_input_columns"),
    )
    points, reviews = dbt.ref("int_training_points"), dbt.ref("int_reviews")
    return score_replay(session, fleet, dbt.ref("replay_trainings"), points, reviews)
