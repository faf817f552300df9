from wearhouse.steps.training import fleet_of, train_candidate


def model(dbt, session):
    fleet = fleet_of(
        session,
        dbt.ref("settings"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("int_assets"),
        dbt.ref("stg_input_columns"),
    )
    points = dbt.ref("int_training_points"), dbt.ref("int_validation_points")
    signals = dbt.ref("int_signal_summaries"), dbt.ref("signal_levels")
    return train_candidate(session, fleet, *points, dbt.ref("int_reviews"), *signals)
