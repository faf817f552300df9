from wearhouse.warehouse.modelling import run_step


def model(dbt, session):
    return run_step(
        session,
        "importance",
        dbt.ref("settings"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("int_assets"),
        dbt.ref("stg_input_columns"),
        dbt.ref("ml_model"),
    )
