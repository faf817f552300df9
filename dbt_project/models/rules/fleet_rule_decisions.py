from wearhouse.warehouse.modelling import fleet_of
from wearhouse.warehouse.ruling import rule_decisions


def model(dbt, session):
    fleet = fleet_of(
        session,
        dbt.ref("settings"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("int_assets"),
        dbt.ref("stg_input_columns"),
    )
    return rule_decisions(
        fleet, dbt.ref("fleet_rules"), dbt.ref("ml_model"), dbt.ref("int_evaluations")
    )
