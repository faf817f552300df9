from wearhouse.steps.checks import check_tables
from wearhouse.steps.run import Run


def model(dbt, session):
    statistics = dbt.ref("wearhouse", "snapshot_statistics")
    tables = {
        "class_counts": dbt.ref("wearhouse", "class_counts"),
        "snapshot_statistics": statistics.select("* rename (name as column_name)"),
    }
    return check_tables(Run(session, dbt.ref("wearhouse", "settings")), tables)
