from wearhouse.steps.run import Run
from wearhouse.steps.studies import run_step


def model(dbt, session):
    return run_step(
        Run(session, dbt.ref("wearhouse", "settings")),
        "scores",
        dbt.ref("wearhouse", "comparison_plan"),
        data=[
            dbt.ref("wearhouse", "comparison_windows"),
            dbt.ref("wearhouse", "int_readouts_prepared"),
            dbt.ref("wearhouse", "int_assets"),
        ],
        inputs=[
            dbt.ref("wearhouse", "comparison_importances"),
            dbt.ref("wearhouse", "comparison_best"),
        ],
    )
