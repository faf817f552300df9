# The published comparison of the assets in service with those that the model learns from.
expectations:
  - description: assets in service read much as those that the model learns from
    type: expect_column_values_to_be_null
    kwargs: {column: far_shift}
    severity: warning
    meta:
      in_words: true
      remedy: The model has seen little like it. Check the signal's unit and its sensors.
