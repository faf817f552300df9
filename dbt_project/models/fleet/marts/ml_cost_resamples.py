from wearhouse.steps.run import Run
from wearhouse.steps.scoring import resample


def model(dbt, session):
    return resample(
        Run(session, dbt.ref("wearhouse", "settings")), dbt.ref("wearhouse", "int_priced_cells")
    )
