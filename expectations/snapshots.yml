# The snapshots as loaded, each column under its own name.
expectations:
  - description: no row of totals is read as an operation
    type: expect_column_values_to_be_in_set
    kwargs: {column: is_totals_row, value_set: [false]}
    meta: {remedy: Remove the row from its file.}
