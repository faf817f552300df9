# The published summary of each snapshot column; `column_name` is its name.
expectations:
  - description: a column is present in most rows
    type: expect_column_values_to_be_between
    kwargs: {column: missing_share, max_value: 0.5}
    severity: warning
    meta: {remedy: A missing input counts as the training rows' median; a missing target as unlabelled.}
