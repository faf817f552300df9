models:
  - name: prepared_checks
    description: One row for each expectation on the prepared tables. An error stops the training.
    config: {meta: {grain: [table_name, check_name]}}

  - name: int_filled_cells
    description: One row for each signal that had gaps, with the number of cells filled.
    config: {meta: {grain: [number]}}

  - name: int_signal_profiles
    description: One row for each asset, with counts and ranges of each signal.
    config: {meta: {grain: [asset_id]}}

  - name: int_summary_readouts
    description: One row for each asset sampled from each group, with its gauges and lifetime rates.
    config: {meta: {grain: [assets, asset_id]}}

  - name: int_signal_summaries
    description: One row for each signal and group of assets, with its median and spread.
    config: {meta: {grain: [assets, number]}}

  - name: int_outages
    description: One row for each asset and signal that has gone blank.
    config: {meta: {grain: [asset_id, number]}}

  - name: int_recent_ranges
    description: One row for each asset with over 30 readouts, with its gauges' first and latest ranges.
    config: {meta: {grain: [asset_id]}}

  - name: int_stuck_gauges
    description: One row for each asset and gauge that has stopped moving, or fallen to almost nothing.
    config: {meta: {grain: [asset_id, number]}}

  - name: int_data_warnings
    description: One row for each asset whose recent data is in doubt.
    config: {meta: {grain: [asset_id]}}

  - name: int_signal_shifts
    description: One row for each signal and split, comparing assets in service with training.
    config: {meta: {grain: [signal, split]}}

  - name: signal_quality
    description: One row for each signal, profiled over all splits.
    config: {meta: {grain: [signal]}}
    columns:
      - {name: signal, description: The signal's name in the files.}
      - {name: kind, description: counter or gauge.}
      - {name: missing_share, description: Share of readouts in which the files lack the signal.}
      - {name: filled_cells, description: Missing cells that were filled.}
      - {name: assets_without, description: Assets that never report the signal.}
      - {name: counter_falls, description: "Steps at which a counter fell, read as resets."}
      - {name: fall_share, description: Those falls as a share of all steps between readouts.}
      - {name: minimum, description: Smallest value.}
      - {name: mean, description: "Mean after filling, to seven digits."}
      - {name: maximum, description: Largest value.}
