from wearhouse.warehouse.context import settings_table


def model(dbt, session):
    dbt.ref("ledger")
    return settings_table(session)
