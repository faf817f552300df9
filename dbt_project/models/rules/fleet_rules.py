from wearhouse.warehouse.ruling import fleet_rules


def model(dbt, session):
    return fleet_rules(
        session,
        dbt.ref("ml_model"),
        dbt.ref("int_training_moments"),
        dbt.ref("settings"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("int_assets"),
        dbt.ref("stg_input_columns"),
    )
