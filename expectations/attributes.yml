# What does not change over an asset's life: asset_id, split, and each attribute under its own name.
expectations:
  - description: an asset has one row of attributes
    type: expect_compound_columns_to_be_unique
    kwargs: {column_list: [load_id, asset_id]}
    meta: {remedy: Keep one row for each asset.}
