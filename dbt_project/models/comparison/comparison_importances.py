from wearhouse.steps.comparing import run_step


def model(dbt, session):
    return run_step(
        session,
        "importances",
        dbt.ref("settings"),
        dbt.ref("comparison_plan"),
        dbt.ref("comparison_windows"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("comparison_signals"),
    )
