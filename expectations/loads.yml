# One row for each input file.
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
