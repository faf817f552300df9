models:
  - name: int_flagged_failures
    description: One row for each failure that a flag among the readouts marks.
  - name: int_life_ends
    description: One row for each repair, replacement and retirement, from any source.
  - name: int_asset_histories
    description: >
      One row for each asset with a readout. Its `signature` changes with anything that its prepared
      readouts or its score depend on, and so marks it as touched.
  - name: int_lives
    description: One row for each life that has ended, and one for each asset's time after the last.
  - name: int_readouts_resent
    description: One row for each asset and time that was loaded more than once. The later load wins.
  - name: int_resent_counts
    description: One row for each load that repeats or contradicts readouts, with how many.
  - name: int_readouts_latest
    description: One row for each asset and time.
  - name: int_readouts_resampled
    description: One row for each life and step of `fleet.resample`; none without that setting.
  - name: int_gaps_filled
    description: One row for each readout that had a gap to fill.
  - name: int_filled_cells
    description: One row for each signal that had gaps, with the number of cells filled.
  - name: int_signal_profiles
    description: One row for each asset, with counts and ranges of each signal.
  - name: int_summary_readouts
    description: One row for each asset sampled from each group, with its gauges and lifetime rates.
  - name: int_signal_summaries
    description: One row for each signal and group of assets, with its median and spread.
  - name: int_calendar
    description: One row, with the span of the training readouts and, with dates, the fleet's latest as `now`.
  - name: int_log_reaches
    description: One row for each stretch of time that the log covers; all time, if it has no gap.
  - name: int_actions
    description: One row for each action that counts, which one dated far ahead does not yet.
  - name: int_attribute_changes
    description: One row for each change of an asset's attributes, if they ever change.
  - name: int_outages
    description: One row for each asset and signal that has gone blank.
  - name: int_recent_ranges
    description: One row for each asset with over 30 readouts, with its gauges' first and latest ranges.
  - name: int_stuck_gauges
    description: One row for each asset and gauge that has stopped moving, or fallen to almost nothing.
  - name: int_data_warnings
    description: One row for each asset whose recent data is in doubt.
  - name: int_signal_shifts
    description: One row for each signal and split, comparing assets in service with training.
  - name: int_current_reviews
    description: One row for each asset, with the time of the present review and how long it has been quiet.
  - name: int_curve_inputs
    description: One row for each asset, with all that its present curve is drawn from.
  - name: int_advice
    description: One row for each asset, with whether it is due, by when, and what acting saves.
  - name: int_silences
    description: One row for each asset in service that has stopped reporting.
  - name: int_asset_statuses
    description: One row for each asset, with what the planners' standing action makes of it.
  - name: int_trend_points
    description: One row for each recent readout of the assets at the top of the work list.
  - name: int_asset_totals
    description: One row for each asset, with counts of its labelled readouts and its latest life's end.
  - name: int_assets
    description: One row for each asset with a readout, with its split, outcome and attributes.
    data_tests:
      - one_row_per: {arguments: {key: [asset_id]}}
  - name: int_readouts_merged
    description: One row for each readout, beside its asset's outcome and attributes.
  - name: int_readouts_filled
    description: >
      One row for each readout. Gaps within a life are filled linearly in time, then forward;
      leading gaps stay NULL. `filled_signals` lists the numbers of the signals that were filled.
  - name: int_counters_decumulated
    description: >
      One row for each readout, with each counter's step since the readout before. The step is NULL
      at a life's first readout.
  - name: int_readouts_prepared
    description: >
      One row for each readout, with levels, increments and rates. Features read this. An increment
      is a step that is no fall.
  - name: int_readouts_labelled
    description: >
      One row for each readout, with its life, its age and its class by time left before the repair.
      The class is NULL where a censored life was not watched for the longest horizon, and where a
      readout came too late to warn.
  - name: int_windows_indexed
    description: >
      One row for each window, as the numbers of its first and last readout. An asset too short for
      any window has one partial window of the smallest size.
  - name: int_asset_cuts
    description: >
      One row for each asset with a readout of known class: the one, drawn by the seed, at which it
      is scored when it is held out or cross-validated.
    data_tests:
      - one_row_per: {arguments: {key: [asset_id]}}
  - name: int_priced_cells
    description: One row for each filled cell of a confusion matrix, with its saving.
  - name: int_scoring_points
    description: One row for each asset's latest readout, and for each held-out asset's cut.
  - name: int_evaluations
    description: One row for each validation or test asset whose class is known.
    data_tests:
      - one_row_per: {arguments: {key: [asset_id]}}
  - name: int_decisions
    description: One row for each validation and test asset, with the class of least expected cost.
  - name: int_deployed_decisions
    description: One row for each benchmarked point, as decided by the model that the settings deploy.
