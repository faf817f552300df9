from wearhouse.steps.comparing import comparison_plan


def model(dbt, session):
    dbt.ref("prepared_checks")
    return comparison_plan(session, dbt.ref("settings"))
