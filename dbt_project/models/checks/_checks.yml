models:
  - name: loaded_histories
    description: One row for each asset and split with readouts, with their count, span and digest.
  - name: asset_inventory
    description: One row for each asset and split in which it has readouts, an outcome or a label.
  - name: input_checks
    description: One row for each expectation on the loaded files. An error stops all that follows.
    data_tests: [no_failed_checks]
  - name: prepared_checks
    description: One row for each expectation on the prepared tables. An error stops the training.
    data_tests: [no_failed_checks]
  - name: int_log_gaps
    description: One row for each stretch of the readouts that a dated log evidently does not cover.
  - name: int_set_aside
    description: One row for each asset and screen, and for each entry dated ahead of the readouts.
  - name: findings
    description: One row for each thing to tell of the deliveries, in the column of its kind.
