from wearhouse.steps.run import Run
from wearhouse.steps.studies import run_step


def model(dbt, session):
    dbt.ref("wearhouse", "symbolic_forests")
    return run_step(
        Run(session, dbt.ref("wearhouse", "settings")),
        "tallies",
        dbt.ref("wearhouse", "symbolic_plan"),
        data=[
            dbt.ref("wearhouse", "int_snapshot_variables"),
            dbt.ref("wearhouse", "snapshot_columns"),
        ],
        inputs=[dbt.ref("wearhouse", "symbolic_formulas").filter("is_kept")],
    )
