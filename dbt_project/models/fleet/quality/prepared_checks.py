from wearhouse.steps.checks import check_tables
from wearhouse.steps.run import Run


def model(dbt, session):
    run = Run(session, dbt.ref("wearhouse", "settings"))
    labelled = dbt.ref("wearhouse", "int_readouts_labelled")
    tables = {
        "signal_quality": dbt.ref("wearhouse", "signal_quality"),
        "signal_shift": dbt.ref("wearhouse", "int_signal_shifts"),
        "labelled_readouts": run.engine.to_check(labelled.sql_query()),
    }
    return check_tables(run, tables)
