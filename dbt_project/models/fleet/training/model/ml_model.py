from wearhouse.steps.run import Run
from wearhouse.steps.training import deploy


def model(dbt, session):
    return deploy(
        Run(session, dbt.ref("wearhouse", "settings")), dbt.ref("wearhouse", "int_trial_costs")
    )
