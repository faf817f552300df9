from wearhouse.steps.rules import snapshot_rules


def model(dbt, session):
    dbt.ref("class_counts")
    dbt.ref("int_snapshot_values")
    return snapshot_rules(
        session,
        dbt.ref("settings"),
        dbt.ref("stg_snapshots"),
        dbt.ref("snapshot_columns"),
        dbt.ref("int_snapshot_variables"),
        dbt.ref("int_snapshot_targets"),
    )
