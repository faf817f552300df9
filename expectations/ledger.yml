# One row for each load, in use or not.
expectations:
  - description: the settings still cover every archived file
    type: expect_column_values_to_be_in_set
    kwargs: {column: is_stranded, value_set: [false]}
    severity: warning
    meta: {remedy: "Its rows are kept but do not count. Name its old folder again, or withdraw it."}
