from wearhouse.loading.fleet import load_fleet
from wearhouse.loading.inputs import input_files
from wearhouse.warehouse.context import settings_from, workspace_of


def model(dbt, session):
    settings = settings_from(dbt.ref("settings"))
    return load_fleet(session, input_files(workspace_of(session), settings), settings.fleet)
