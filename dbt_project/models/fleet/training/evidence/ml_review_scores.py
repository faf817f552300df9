from wearhouse.steps.run import Run
from wearhouse.steps.training import part_of_model


def model(dbt, session):
    dbt.ref("wearhouse", "ml_model")
    return part_of_model(Run(session, dbt.ref("wearhouse", "settings")), "reviews")
