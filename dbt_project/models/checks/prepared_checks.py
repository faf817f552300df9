from wearhouse.ingest.engine import engine_of
from wearhouse.steps.checks import check_tables


def model(dbt, session):
    labelled = dbt.ref("int_readouts_labelled")
    tables = {
        "signal_quality": dbt.ref("signal_quality"),
        "signal_shift": dbt.ref("int_signal_shifts"),
        "labelled_readouts": engine_of(session).to_check(labelled.sql_query()),
        "class_counts": dbt.ref("class_counts"),
        "snapshot_statistics": dbt.ref("snapshot_statistics").select(
            "* rename (name as column_name)"
        ),
    }
    return check_tables(session, dbt.ref("settings"), tables)
