from wearhouse.steps.publishing import publish_replay


def model(dbt, session):
    tables = {
        "replay_decisions": dbt.ref("replay_decisions"),
        "replay_costs": dbt.ref("replay_costs"),
    }
    return publish_replay(session, tables, dbt.ref("data_checks"))
