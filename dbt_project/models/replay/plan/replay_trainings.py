from wearhouse.steps.replay import plan_trainings
from wearhouse.steps.run import Run


def model(dbt, session):
    return plan_trainings(
        Run(session, dbt.ref("wearhouse", "settings")), dbt.ref("wearhouse", "replay_situations")
    )
