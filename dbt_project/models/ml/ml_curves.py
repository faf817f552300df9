from wearhouse.steps.scoring import draw_curves


def model(dbt, session):
    dbt.config(materialized="by_asset")
    reviews = dbt.ref("int_curve_inputs").join(dbt.source("meta", "touched"), "asset_id", "semi")
    return draw_curves(dbt.ref("settings"), reviews, dbt.ref("ml_model"))
