from wearhouse.steps.fleet import read_fleet
from wearhouse.steps.rules import rule_decisions
from wearhouse.steps.run import Run


def model(dbt, session):
    dbt.config(materialized="by_asset")
    run = Run(session, dbt.ref("wearhouse", "settings"))
    fleet = read_fleet(
        run,
        dbt.ref("wearhouse", "int_readouts_prepared"),
        dbt.ref("wearhouse", "int_assets"),
        dbt.ref("wearhouse", "stg_input_columns"),
    )
    points = run.touched(dbt.ref("wearhouse", "int_scoring_points")).filter("is_benchmarked")
    return rule_decisions(run, fleet, dbt.ref("wearhouse", "fleet_rules"), points)
