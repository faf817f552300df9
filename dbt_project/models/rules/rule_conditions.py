from wearhouse.steps.rules import part_of_rules


def model(dbt, session):
    dbt.ref("rules")
    return part_of_rules(session, dbt.ref("settings"), "conditions")
