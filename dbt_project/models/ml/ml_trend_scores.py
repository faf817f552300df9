from wearhouse.warehouse.modelling import fleet_of
from wearhouse.warehouse.scoring import score_recent


def model(dbt, session):
    fleet = fleet_of(
        session,
        dbt.ref("settings"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("int_assets"),
        dbt.ref("stg_input_columns"),
    )
    moments, reasons = dbt.ref("int_trend_moments"), dbt.ref("asset_reasons")
    return score_recent(fleet, moments, reasons, dbt.ref("ml_model"))
