from wearhouse.warehouse.ruling import snapshot_rules


def model(dbt, session):
    return snapshot_rules(
        session,
        "rules",
        dbt.ref("settings"),
        dbt.ref("stg_snapshots"),
        dbt.ref("snapshot_columns"),
        dbt.ref("int_snapshot_variables"),
        dbt.ref("int_snapshot_targets"),
    )
