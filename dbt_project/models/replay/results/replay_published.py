from wearhouse.steps.publishing import publish_replay
from wearhouse.steps.run import Run


def model(dbt, session):
    tables = {
        "replay_decisions": dbt.ref("wearhouse", "replay_decisions"),
        "replay_costs": dbt.ref("wearhouse", "replay_costs"),
    }
    return publish_replay(Run(session, dbt.ref("wearhouse", "settings")), tables)
