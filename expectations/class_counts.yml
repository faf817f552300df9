# The published count of each snapshot target's classes.
expectations:
  - description: a target has enough rows of each class to learn from
    type: expect_column_values_to_be_between
    kwargs: {column: rarer_class, min_value: 12}
    severity: warning
    meta: {remedy: Its formulas cannot be validated until there are more.}
