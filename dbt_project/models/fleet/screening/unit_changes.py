from wearhouse.steps.checks import unit_changes
from wearhouse.steps.run import Run


def model(dbt, session):
    return unit_changes(
        Run(session, dbt.ref("wearhouse", "settings")), dbt.ref("wearhouse", "signal_levels")
    )
