models:
  - name: reporting_days
    description: One row for each day with readouts, where times are dates.
    data_tests: [one_row_per: {arguments: {key: [day]}}]

  - name: stray_dates
    description: One row for each run of days, before or after the fleet's own, that cannot be right.
    data_tests: [one_row_per: {arguments: {key: [first_time]}}]

  - name: wrong_years
    description: One row for each delivery that overrules old readouts with new ones a year off.
    data_tests: [one_row_per: {arguments: {key: [copy_id]}}]

  - name: suspect_signals
    description: One row for each signal that may hold a missing-value code, or that is seldom 0.
    data_tests: [one_row_per: {arguments: {key: [number]}}]

  - name: false_readings
    description: One row for each signal and value that is no reading, such as -999 or a dead 0.
    data_tests: [one_row_per: {arguments: {key: [number, value]}}]

  - name: signal_levels
    description: One row for each period and sampled asset, with each gauge's mean and first value.
    data_tests: [one_row_per: {arguments: {key: [asset_id, period]}}]

  - name: unit_changes
    description: One row for each gauge and run of periods in which most of the fleet jumped at once.
    data_tests: [one_row_per: {arguments: {key: [change]}}]

  - name: unit_boundaries
    description: One row for each asset, with the value that parts old from new in each change of unit.
    data_tests: [one_row_per: {arguments: {key: [asset_id]}}]

  - name: screens
    description: One row for each rule that sets readouts or readings aside, as a SQL condition.
    data_tests: [one_row_per: {arguments: {key: [screen]}}]

  - name: screened_readouts
    description: The rows of `stg_readouts`, without what the screens set aside.
    data_tests: [one_row_per: {arguments: {key: [load_id, copy_id, file_row]}}]

  - name: screened_cells
    description: One row for each screen and asset, with the extent of what it sets aside.
    data_tests: [one_row_per: {arguments: {key: [screen, asset_id]}}]
