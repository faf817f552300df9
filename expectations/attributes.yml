# asset_id, split, as_of (for those among the readouts), and each attribute under its own name.
expectations:
  - description: an asset has one row of attributes
    type: expect_compound_columns_to_be_unique
    kwargs: {column_list: [load_id, asset_id, as_of]}
    meta: {remedy: Keep one row for each asset.}
