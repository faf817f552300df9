from wearhouse.steps.rules import part_of_rules
from wearhouse.steps.run import Run


def model(dbt, session):
    dbt.ref("wearhouse", "rules")
    return part_of_rules(Run(session, dbt.ref("wearhouse", "settings")), "tallies")
