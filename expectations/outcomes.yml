# How each training asset's history ended: asset_id, observed_until, was_repaired.
expectations:
  - description: an outcome names its asset
    type: expect_column_values_to_not_be_null
    kwargs: {column: asset_id}
    meta: {remedy: Fill in the asset or remove the row.}

  - description: an asset has one outcome
    type: expect_compound_columns_to_be_unique
    kwargs: {column_list: [load_id, asset_id]}
    meta: {remedy: "Keep one row for each asset, or give the file as a log under `events`."}

  - description: an outcome has a time
    type: expect_column_values_to_not_be_null
    kwargs: {column: observed_until}
    meta: {remedy: "Give the time of the repair, or the last time that the asset was seen running."}

  - description: an outcome says whether there was a repair
    type: expect_column_values_to_not_be_null
    kwargs: {column: was_repaired}
    meta: {remedy: "Write 1 or 0, true or false, yes or no."}
