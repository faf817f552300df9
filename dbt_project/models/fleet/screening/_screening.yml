models:
  - name: reporting_days
    description: One row for each day with readouts, where times are dates.
    config: {meta: {grain: [day]}}

  - name: stray_dates
    description: One row for each run of days, before or after the fleet's own, that cannot be right.
    config: {meta: {grain: [first_time]}}

  - name: wrong_years
    description: One row for each delivery that overrules old readouts with new ones a year off.
    config: {meta: {grain: [copy_id]}}

  - name: suspect_signals
    description: One row for each signal that may hold a missing-value code, or that is seldom 0.
    config: {meta: {grain: [number]}}

  - name: false_readings
    description: One row for each signal and value that is no reading, such as -999 or a dead 0.
    config: {meta: {grain: [number, value]}}

  - name: signal_levels
    description: One row for each period and sampled asset, with each gauge's mean and first value.
    config: {meta: {grain: [asset_id, period]}}

  - name: unit_changes
    description: One row for each gauge and run of periods in which most of the fleet jumped at once.
    config: {meta: {grain: [change]}}

  - name: unit_boundaries
    description: One row for each asset, with the value that parts old from new in each change of unit.
    config: {meta: {grain: [asset_id]}}

  - name: screens
    description: One row for each rule that sets readouts or readings aside, as a SQL condition.
    config: {meta: {grain: [screen]}}

  - name: screened_readouts
    description: The rows of `stg_readouts`, without what the screens set aside.
    config: {meta: {grain: [load_id, copy_id, file_row]}}

  - name: screened_cells
    description: One row for each screen and asset, with the extent of what it sets aside.
    config: {meta: {grain: [screen, asset_id]}}
