from wearhouse.steps.run import Run
from wearhouse.steps.studies import run_step


def model(dbt, session):
    return run_step(
        Run(session, dbt.ref("wearhouse", "settings")),
        "draws",
        dbt.ref("wearhouse", "symbolic_plan"),
        data=[
            dbt.ref("wearhouse", "int_snapshot_variables"),
            dbt.ref("wearhouse", "snapshot_columns"),
        ],
    )
