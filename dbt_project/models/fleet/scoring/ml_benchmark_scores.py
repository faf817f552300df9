from wearhouse.steps.fleet import read_fleet
from wearhouse.steps.run import Run
from wearhouse.steps.scoring import score_benchmark


def model(dbt, session):
    dbt.config(materialized="by_asset")
    run = Run(session, dbt.ref("wearhouse", "settings"))
    fleet = read_fleet(
        run,
        dbt.ref("wearhouse", "int_readouts_prepared"),
        dbt.ref("wearhouse", "int_assets"),
        dbt.ref("wearhouse", "stg_input_columns"),
    )
    dbt.ref("wearhouse", "ml_model")
    points = run.touched(dbt.ref("wearhouse", "int_scoring_points"))
    return score_benchmark(run, fleet, points.filter("is_benchmarked"))
