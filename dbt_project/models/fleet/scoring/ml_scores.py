from wearhouse.steps.fleet import read_fleet
from wearhouse.steps.run import Run
from wearhouse.steps.scoring import score_latest


def model(dbt, session):
    dbt.config(materialized="by_asset")
    run = Run(session, dbt.ref("wearhouse", "settings"))
    fleet = read_fleet(
        run,
        dbt.ref("wearhouse", "int_readouts_prepared"),
        dbt.ref("wearhouse", "int_assets"),
        dbt.ref("wearhouse", "stg_input_columns"),
    )
    points = run.touched(dbt.ref("wearhouse", "int_scoring_points"))
    return score_latest(fleet, points.filter("is_latest"), dbt.ref("wearhouse", "ml_model"))
