# The answers for validation and test assets: asset_id, split, class_label, remaining_life.
expectations:
  - description: a label names its asset
    type: expect_column_values_to_not_be_null
    kwargs: {column: asset_id}
    meta: {remedy: Fill in the asset or remove the row.}

  - description: an asset has one label
    type: expect_compound_columns_to_be_unique
    kwargs: {column_list: [load_id, asset_id]}
    meta: {remedy: Keep one row for each asset.}

  - description: most labels are filled in
    type: expect_column_values_to_not_be_null
    kwargs: {column: answer, mostly: 0.5}
    meta: {remedy: "Fill them in, or remove the empty rows or the file."}

  - description: a label is one of the classes
    type: expect_column_values_to_be_in_set
    kwargs: {column: class_label, value_set: {$PARAMETER: known_labels}}
    meta: {remedy: "Classes run from 0 to the number of horizons; see fleet.label_horizons."}

  - description: remaining life is not negative
    type: expect_column_values_to_be_between
    kwargs: {column: remaining_life, min_value: 0}
    meta: {remedy: Correct the value.}
