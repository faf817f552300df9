# One row for each signal and attribute: column_name, kind, is_id.
expectations:
  - description: no attribute is an id
    type: expect_column_values_to_be_in_set
    kwargs: {column: is_id, value_set: [false]}
    severity: warning
    meta: {remedy: The model does not use it; list it under `ignore` to silence this.}
