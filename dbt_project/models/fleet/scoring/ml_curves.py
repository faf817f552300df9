from wearhouse.steps.run import Run
from wearhouse.steps.scoring import draw_curves


def model(dbt, session):
    dbt.config(materialized="by_asset")
    run = Run(session, dbt.ref("wearhouse", "settings"))
    reviews = run.touched(dbt.ref("wearhouse", "int_curve_inputs"))
    return draw_curves(run, reviews, dbt.ref("wearhouse", "ml_model"))
