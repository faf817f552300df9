from wearhouse.steps.run import Run
from wearhouse.steps.studies import run_step


def model(dbt, session):
    return run_step(
        Run(session, dbt.ref("wearhouse", "settings")),
        "forests",
        dbt.ref("wearhouse", "symbolic_plan"),
        data=[
            dbt.ref("wearhouse", "int_snapshot_variables"),
            dbt.ref("wearhouse", "snapshot_columns"),
        ],
        inputs=[dbt.ref("wearhouse", "symbolic_formulas").filter("is_kept")],
    )
