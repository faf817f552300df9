# The readouts as loaded: asset_id, readout_time, split, and each signal under its own name.
# A row that its file repeats exactly is left out here.
expectations:
  - description: a readout names its asset
    type: expect_column_values_to_not_be_null
    kwargs: {column: asset_id}
    meta: {remedy: Fill in the asset or remove the row.}

  - description: a readout has a time
    type: expect_column_values_to_not_be_null
    kwargs: {column: readout_time}
    meta: {remedy: Fill in the time or remove the row.}

  - description: a failure flag is yes or no
    type: expect_column_values_to_not_be_null
    kwargs: {column: is_failure}
    meta: {remedy: "Write 1 or 0, true or false, yes or no."}

  - description: an asset has one readout at a time
    type: expect_compound_columns_to_be_unique
    kwargs: {column_list: [load_id, asset_id, readout_time]}
    meta: {remedy: Keep one row of each such group.}
