from wearhouse.steps.rules import fleet_rules
from wearhouse.steps.training import fleet_of


def model(dbt, session):
    dbt.ref("ml_model")
    fleet = fleet_of(
        session,
        dbt.ref("settings"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("int_assets"),
        dbt.ref("stg_input_columns"),
    )
    return fleet_rules(session, fleet, dbt.ref("int_training_points"))
