from wearhouse.steps.fleet import read_fleet
from wearhouse.steps.run import Run
from wearhouse.steps.scoring import score_recent


def model(dbt, session):
    run = Run(session, dbt.ref("wearhouse", "settings"))
    fleet = read_fleet(
        run,
        dbt.ref("wearhouse", "int_readouts_prepared"),
        dbt.ref("wearhouse", "int_assets"),
        dbt.ref("wearhouse", "stg_input_columns"),
    )
    return score_recent(
        fleet,
        dbt.ref("wearhouse", "int_trend_points"),
        dbt.ref("wearhouse", "asset_reasons"),
        dbt.ref("wearhouse", "ml_model"),
    )
