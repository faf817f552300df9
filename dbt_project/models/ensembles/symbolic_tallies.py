from wearhouse.steps.ensembling import run_step


def model(dbt, session):
    dbt.ref("symbolic_forests")
    return run_step(
        session,
        "tallies",
        dbt.ref("settings"),
        dbt.ref("symbolic_plan"),
        dbt.ref("int_snapshot_variables"),
        dbt.ref("snapshot_columns"),
        dbt.ref("symbolic_formulas").filter("is_kept"),
    )
