from wearhouse.steps.replay import plan_trainings


def model(dbt, session):
    return plan_trainings(dbt.ref("settings"), dbt.ref("replay_situations"))
