from wearhouse.steps.loading import load_files


def model(dbt, session):
    return load_files(session, dbt.ref("wearhouse", "this_run"))
