import pyarrow as pa

from wearhouse.steps.checks import check_tables


def model(dbt, session):
    tables = {
        "input_columns": dbt.ref("stg_input_columns").select("name as column_name, kind, is_id"),
        "ledger": dbt.ref("ledger").select(
            "*, status = 'unlisted' and not is_present as is_stranded"
        ),
        "asset_inventory": dbt.ref("asset_inventory"),
        "findings": dbt.ref("findings"),
    }
    of_files = dbt.source("raw", "file_checks").to_arrow_table()
    return pa.concat_tables([of_files, check_tables(session, dbt.ref("settings"), tables)])
