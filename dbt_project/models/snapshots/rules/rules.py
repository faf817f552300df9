from wearhouse.steps.rules import snapshot_rules
from wearhouse.steps.run import Run


def model(dbt, session):
    dbt.ref("wearhouse", "data_checks")
    return snapshot_rules(
        Run(session, dbt.ref("wearhouse", "settings")),
        snapshots=dbt.ref("wearhouse", "stg_snapshots"),
        columns=dbt.ref("wearhouse", "snapshot_columns"),
        variables=dbt.ref("wearhouse", "int_snapshot_variables"),
        targets=dbt.ref("wearhouse", "int_snapshot_targets"),
        counts=dbt.ref("wearhouse", "class_counts"),
        summaries=dbt.ref("wearhouse", "int_snapshot_summaries"),
    )
