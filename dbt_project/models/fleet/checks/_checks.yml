models:
  - name: loaded_histories
    description: One row for each asset and split with readouts, with their count, span and digest.
    data_tests: [one_row_per: {arguments: {key: [asset_id, split]}}]

  - name: asset_inventory
    description: One row for each asset and split in which it has readouts, an outcome or a label.
    data_tests: [one_row_per: {arguments: {key: [asset_id, split]}}]

  - name: input_checks
    description: One row for each expectation on the loaded files. An error stops all that follows.
    data_tests: [one_row_per: {arguments: {key: [table_name, check_name]}}]

  - name: int_set_aside
    description: One row for each asset and screen, and for each entry dated ahead of the readouts.
    data_tests: [one_row_per: {arguments: {key: [asset_id, finding]}}]

  - name: findings
    description: One row for each thing to tell of the deliveries, in the column of its kind.
    data_tests: [one_row_per: {arguments: {key: [finding]}}]

  - name: int_calendar
    description: One row, with the span of the training readouts and, with dates, the fleet's latest as `now`.
    data_tests: [one_row_per: {arguments: {key: []}}]

  - name: int_log_stretches
    description: One row for each stretch of time that the log covers, with the gap that follows it.
    data_tests: [one_row_per: {arguments: {key: [logged_until]}}]
