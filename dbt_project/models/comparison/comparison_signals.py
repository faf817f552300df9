from wearhouse.steps.comparing import run_step


def model(dbt, session):
    return run_step(
        session,
        "signals",
        dbt.ref("settings"),
        dbt.ref("comparison_plan"),
        dbt.ref("comparison_windows"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("stg_input_columns"),
        dbt.ref("comparison_folds"),
    )
