from wearhouse.steps.fleet import read_fleet
from wearhouse.steps.rules import fleet_rules
from wearhouse.steps.run import Run


def model(dbt, session):
    run = Run(session, dbt.ref("wearhouse", "settings"))
    fleet = read_fleet(
        run,
        dbt.ref("wearhouse", "int_readouts_prepared"),
        dbt.ref("wearhouse", "int_assets"),
        dbt.ref("wearhouse", "stg_input_columns"),
    )
    dbt.ref("wearhouse", "ml_model")
    return fleet_rules(run, fleet, dbt.ref("wearhouse", "int_training_points"))
