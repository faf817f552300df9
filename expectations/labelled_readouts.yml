# Readouts after labelling: asset_id, split, readout_time, readout_number, time_left, actual_class.
expectations:
  - description: a readout's class is one of the classes
    type: expect_column_values_to_be_between
    kwargs: {column: actual_class, min_value: 0, max_value: {$PARAMETER: last_class}}

  - description: no readout lies after its asset's outcome
    type: expect_column_values_to_be_between
    kwargs: {column: time_left, min_value: 0}
