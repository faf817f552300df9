from wearhouse.warehouse.modelling import fleet_of
from wearhouse.warehouse.ruling import fleet_rules


def model(dbt, session):
    dbt.ref("ml_model")
    fleet = fleet_of(
        session,
        dbt.ref("settings"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("int_assets"),
        dbt.ref("stg_input_columns"),
    )
    return fleet_rules(session, fleet, dbt.ref("int_training_moments"))
