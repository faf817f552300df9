from wearhouse.checks.unit_changes import find_unit_changes


def model(dbt, session):
    ((is_dated,),) = dbt.ref("settings").select("calendar_seconds is not null").fetchall()
    return find_unit_changes(dbt.ref("signal_levels").df(), is_dated=is_dated)
