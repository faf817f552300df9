from wearhouse.steps.training import part_of_model


def model(dbt, session):
    return part_of_model(session, dbt.ref("ml_model"), "reviews")
