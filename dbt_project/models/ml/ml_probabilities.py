from wearhouse.fleet.classifier import score
from wearhouse.warehouse.context import settings_from


def model(dbt, session):
    rows = dbt.ref("ml_features").join(dbt.ref("int_scored_moments"), "asset_id, readout_number")
    return score(
        dbt.ref("ml_model").to_arrow_table(),
        rows.to_arrow_table(),
        dbt.ref("int_assets").to_arrow_table(),
        settings_from(dbt.ref("settings")),
    )
