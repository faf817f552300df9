from wearhouse.steps.run import Run
from wearhouse.steps.studies import plan_comparison


def model(dbt, session):
    dbt.ref("wearhouse", "data_checks")
    return plan_comparison(
        Run(session, dbt.ref("wearhouse", "settings")),
        dbt.ref("wearhouse", "comparison_kept_models"),
    )
