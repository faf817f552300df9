from wearhouse.hazard.bootstrap import resample_costs
from wearhouse.steps.context import settings_from


def model(dbt, session):
    seed = settings_from(dbt.ref("settings")).seed
    return resample_costs(dbt.ref("int_priced_cells").to_arrow_table(), seed)
