# One row for each input file in use.
expectations:
  - description: a file has every column that the training files have
    type: expect_column_values_to_be_null
    kwargs: {column: missing_columns}
    meta: {remedy: "Add the columns, or list them under `ignore` in the settings."}

  - description: a file has no column that the training files lack
    type: expect_column_values_to_be_null
    kwargs: {column: unknown_columns}
    severity: warning
    meta: {remedy: "They were not loaded; list them under `ignore` to silence this."}

  - description: a file has rows
    type: expect_column_values_to_be_between
    kwargs: {column: row_count, min_value: 1}
    meta: {remedy: "Export the file again, or take it out of the settings."}

  - description: a file gives time as the first readouts do, in dates or in numbers
    type: expect_column_values_to_be_in_set
    kwargs: {column: has_same_kind_of_time, value_set: [true]}
    meta: {remedy: Export it with the same kind of time.}

  - description: an asset is in one split only
    type: expect_column_values_to_be_null
    kwargs: {column: asset_of_another_split}
    meta:
      remedy: >-
        Remove it from one and withdraw that file's earlier loads, or set `id_prefix` if these are
        different assets.
