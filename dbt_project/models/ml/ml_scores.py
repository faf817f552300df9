from wearhouse.steps.scoring import score_latest
from wearhouse.steps.training import fleet_of


def model(dbt, session):
    dbt.config(materialized="by_asset")
    fleet = fleet_of(
        session,
        dbt.ref("settings"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("int_assets"),
        dbt.ref("stg_input_columns"),
    )
    touched = dbt.ref("int_scoring_points").join(dbt.source("meta", "touched"), "asset_id", "semi")
    return score_latest(fleet, touched.filter("is_latest"), dbt.ref("ml_model"))
