from wearhouse.warehouse.modelling import run_step


def model(dbt, session):
    dbt.ref("ml_model")
    return run_step(
        session,
        "held_out",
        dbt.ref("settings"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("int_assets"),
        dbt.ref("stg_input_columns"),
        dbt.ref("int_training_moments"),
        dbt.ref("int_validation_moments"),
    )
