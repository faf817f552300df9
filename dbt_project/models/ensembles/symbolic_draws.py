from wearhouse.steps.ensembling import run_step


def model(dbt, session):
    return run_step(
        session,
        "draws",
        dbt.ref("settings"),
        dbt.ref("symbolic_plan"),
        dbt.ref("int_snapshot_variables"),
        dbt.ref("snapshot_columns"),
    )
