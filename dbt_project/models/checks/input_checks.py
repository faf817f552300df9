from wearhouse.warehouse.checking import check_tables


def model(dbt, session):
    tables = {
        "loads": dbt.ref("loads"),
        "input_columns": dbt.ref("stg_input_columns").select("name as column_name, kind, is_id"),
        "readouts": dbt.ref("stg_readouts"),
        "outcomes": dbt.ref("stg_outcomes"),
        "labels": dbt.ref("stg_labels"),
        "attributes": dbt.ref("stg_attributes"),
        "asset_inventory": dbt.ref("asset_inventory"),
        "snapshots": dbt.ref("stg_snapshots"),
    }
    columns = dbt.ref("stg_input_columns"), dbt.ref("snapshot_columns")
    return check_tables(session, dbt.ref("settings"), tables, *columns)
