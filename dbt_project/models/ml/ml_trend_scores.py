from wearhouse.warehouse.modelling import fleet_of, score_moments


def model(dbt, session):
    fleet = fleet_of(
        session,
        dbt.ref("settings"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("int_assets"),
        dbt.ref("stg_input_columns"),
    )
    return score_moments(fleet, dbt.ref("int_trend_moments"), dbt.ref("ml_model"))
