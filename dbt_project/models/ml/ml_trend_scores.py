from wearhouse.steps.scoring import score_recent
from wearhouse.steps.training import fleet_of


def model(dbt, session):
    fleet = fleet_of(
        session,
        dbt.ref("settings"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("int_assets"),
        dbt.ref("stg_input_columns"),
    )
    points, reasons = dbt.ref("int_trend_points"), dbt.ref("asset_reasons")
    return score_recent(fleet, points, reasons, dbt.ref("ml_model"))
