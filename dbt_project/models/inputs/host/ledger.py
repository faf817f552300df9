from wearhouse.steps.loading import read_host_relations


def model(dbt, session):
    relations = {
        "readouts": dbt.ref("wearhouse", "host_readouts"),
        "events": dbt.ref("wearhouse", "host_events"),
        "attributes": dbt.ref("wearhouse", "host_attributes"),
        "outcomes": dbt.ref("wearhouse", "host_outcomes"),
        "actions": dbt.ref("wearhouse", "host_actions"),
    }
    return read_host_relations(session, dbt.ref("wearhouse", "this_run"), relations)
