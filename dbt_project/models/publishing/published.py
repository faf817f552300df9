from wearhouse.steps.publishing import publish
from wearhouse.steps.run import Run


def model(dbt, session):
    return publish(
        Run(session, dbt.ref("wearhouse", "settings")), dbt.ref("wearhouse", "published_tables")
    )
