from wearhouse.steps.rules import rule_decisions
from wearhouse.steps.training import fleet_of


def model(dbt, session):
    dbt.config(materialized="by_asset")
    fleet = fleet_of(
        session,
        dbt.ref("settings"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("int_assets"),
        dbt.ref("stg_input_columns"),
    )
    touched = dbt.ref("int_scoring_points").join(dbt.source("meta", "touched"), "asset_id", "semi")
    return rule_decisions(session, fleet, dbt.ref("fleet_rules"), touched.filter("is_benchmarked"))
