from wearhouse.steps.training import deploy


def model(dbt, session):
    return deploy(session, dbt.ref("settings"), dbt.ref("int_trial_costs"))
