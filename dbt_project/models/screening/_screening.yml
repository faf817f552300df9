models:
  - name: reporting_days
    description: One row for each day with readouts, where times are dates.
  - name: stray_dates
    description: One row for each run of days, before or after the fleet's own, that cannot be right.
  - name: wrong_years
    description: One row for each delivery that overrules old readouts with new ones a year off.
  - name: suspect_signals
    description: One row for each signal that may hold a missing-value code, or that is seldom 0.
  - name: false_readings
    description: One row for each signal and value that is no reading, such as -999 or a dead 0.
  - name: signal_levels
    description: One row for each period and sampled asset, with each gauge's mean and first value.
  - name: unit_changes
    description: One row for each gauge and run of periods in which most of the fleet jumped at once.
  - name: unit_boundaries
    description: One row for each asset, with the value that parts old from new in each change of unit.
  - name: screens
    description: One row for each rule that sets readouts or readings aside, as a SQL condition.
  - name: screened_readouts
    description: The rows of `stg_readouts`, without what the screens set aside.
  - name: screened_cells
    description: One row for each screen and asset, with the extent of what it sets aside.
