from wearhouse.steps.context import settings_table


def model(dbt, session):
    dbt.ref("ledger")
    return settings_table(session)
