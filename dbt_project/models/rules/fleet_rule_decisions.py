from wearhouse.warehouse.ruling import rule_decisions


def model(dbt, session):
    return rule_decisions(
        dbt.ref("fleet_rules"),
        dbt.ref("ml_model"),
        dbt.ref("int_evaluations"),
        dbt.ref("settings"),
        dbt.ref("int_readouts_prepared"),
        dbt.ref("int_assets"),
        dbt.ref("stg_input_columns"),
    )
