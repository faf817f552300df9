from wearhouse.fleet.selection import select_features
from wearhouse.warehouse.batches import batch_reader
from wearhouse.warehouse.context import settings_from


def model(dbt, session):
    return select_features(
        batch_reader(dbt.ref("int_readouts_prepared")),
        dbt.ref("int_training_moments").to_arrow_table(),
        dbt.ref("stg_input_columns").to_arrow_table(),
        settings_from(dbt.ref("settings")),
    )
