# The published count of each snapshot target's classes.
expectations:
  - description: most targets have enough rows of each class to learn from
    type: expect_column_values_to_be_between
    kwargs: {column: rarer_class, min_value: 12, mostly: 0.75}
    severity: warning
    meta: {remedy: Their formulas cannot be validated until there are more.}
