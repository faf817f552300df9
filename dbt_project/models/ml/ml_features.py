from wearhouse.fleet.feature_set import feature_table
from wearhouse.warehouse.batches import batch_reader
from wearhouse.warehouse.context import settings_from


def model(dbt, session):
    training = dbt.ref("int_training_moments").select("asset_id, readout_number")
    return feature_table(
        batch_reader(dbt.ref("int_readouts_prepared")),
        training.union(dbt.ref("int_scored_moments")).distinct().to_arrow_table(),
        dbt.ref("ml_selected_features").to_arrow_table(),
        settings_from(dbt.ref("settings")),
    )
