from wearhouse.steps.publishing import publish


def model(dbt, session):
    return publish(session, dbt.ref("published_tables"))
