from wearhouse.warehouse.context import settings_table, workspace_of


def model(dbt, session):
    return settings_table(workspace_of(session))
