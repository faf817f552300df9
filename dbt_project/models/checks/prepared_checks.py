from wearhouse.warehouse.checking import check_tables


def model(dbt, session):
    tables = {
        "signal_quality": dbt.ref("signal_quality"),
        "labelled_readouts": dbt.ref("int_readouts_labelled"),
    }
    return check_tables(session, dbt.ref("settings"), dbt.ref("stg_input_columns"), tables)
