from wearhouse.steps.checks import check_tables
from wearhouse.steps.run import Run


def model(dbt, session):
    columns = dbt.ref("wearhouse", "stg_input_columns")
    tables = {
        "input_columns": columns.select("name as column_name, kind, is_id"),
        "asset_inventory": dbt.ref("wearhouse", "asset_inventory"),
        "findings": dbt.ref("wearhouse", "findings"),
    }
    return check_tables(Run(session, dbt.ref("wearhouse", "settings")), tables)
