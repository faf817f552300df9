# Wearhouse settings for the sample. All of its data is simulated.
# docs/settings.md describes every key. A relative path starts from this folder.
seed: 0

fleet:
  train:
    readouts: fleet/train_operational_readouts*.csv
    outcomes: fleet/train_tte*.csv
    attributes: fleet/train_specifications.csv
  validation:
    readouts: fleet/validation_operational_readouts.csv
    labels: fleet/validation_labels.csv
    attributes: fleet/validation_specifications.csv
  test:
    readouts: fleet/test_operational_readouts.csv
    labels: fleet/test_labels.csv
    attributes: fleet/test_specifications.csv

  asset: vehicle_id
  time: time_step
  time_unit: days

  # A counter accumulates, and is read as increments and rates. Any other signal is a gauge.
  counters:
    - engine_hours  # falls in 2 of 17,050 changes
    - distance_km  # falls in 1 of 17,051 changes
    - cold_starts  # falls in 0 of 16,785 changes
    - load_0  # falls in 3 of 16,782 changes
    - load_1  # falls in 3 of 16,785 changes
    - load_2  # falls in 3 of 16,648 changes
  # Gauges:
  #   coolant_temp_c: falls in 7,873 of 16,457 changes
  #   vibration_mm_s: falls in 7,788 of 16,402 changes

  # Time left before a repair, in the unit of the time column. The shortest is the last class.
  horizons: [6, 12, 24, 48]
  # The horizons by which the classes in the label files were made.
  label_horizons: [6, 12, 24, 48]

  # The price of a breakdown, and of a replacement in time. Until you set your own, these apply,
  # and savings are marked as at placeholder prices.
  # costs: {failure: 1000, planned: 100}
  # The time between your reviews of the list, if it is not the shortest horizon, and the least
  # time from a review to the work.
  # review_every: 6
  # notice: 0

  # Window sizes, and the step between the windows of `wearhouse compare`, in readouts.
  window_sizes: [4, 8, 16, 32, 48]
  stride: 4

snapshots:
  files: [milling/operations.csv]
  # A target is a failure flag, or a column of classes that are each taken against the rest.
  targets: [failure, failure_type]
  ignore: [operation_id]
