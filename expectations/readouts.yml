# The readouts as loaded: asset_id, readout_time, split, and each signal under its own name.
expectations:
  - description: a readout names its asset
    type: expect_column_values_to_not_be_null
    kwargs: {column: asset_id}
    meta: {remedy: Fill in the asset or remove the row.}

  - description: a readout has a time
    type: expect_column_values_to_not_be_null
    kwargs: {column: readout_time}
    meta: {remedy: Fill in the time or remove the row.}

  - description: an asset has one readout at a time
    type: expect_compound_columns_to_be_unique
    kwargs: {column_list: [split, asset_id, readout_time]}
    meta: {remedy: Keep one row of each such group.}
