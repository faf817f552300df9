from wearhouse.warehouse.modelling import fleet_of
from wearhouse.warehouse.replaying import score_replay


def model(dbt, session):
    fleet = fleet_of(
        session,
        dbt.ref("settings"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("int_assets"),
        dbt.ref("stg_input_columns"),
    )
    moments, reviews = dbt.ref("int_training_moments"), dbt.ref("int_reviews")
    return score_replay(session, fleet, dbt.ref("replay_trainings"), moments, reviews)
