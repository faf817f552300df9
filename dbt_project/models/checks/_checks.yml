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
