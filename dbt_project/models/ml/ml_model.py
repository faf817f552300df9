from wearhouse.fleet.classifier import train
from wearhouse.warehouse.context import settings_from


def model(dbt, session):
    rows = dbt.ref("ml_features").join(dbt.ref("int_training_moments"), "asset_id, readout_number")
    return train(
        rows.order("asset_id, readout_number").to_arrow_table(),
        dbt.ref("int_assets").to_arrow_table(),
        dbt.ref("stg_input_columns").to_arrow_table(),
        settings_from(dbt.ref("settings")),
    )
