models:
  - name: silent_assets
    description: One row for each asset in service that has stopped reporting.
    config: {meta: {grain: [asset_id]}}
    columns:
      - {name: asset_id, description: "The asset's id, as text."}
      - {name: last_time, description: Time of its latest readout.}
      - {name: silent_for, description: "How long the fleet has run on since, in the unit of time."}

  - name: int_trend_points
    description: One row for each recent readout of the assets at the top of the work list.
    config: {meta: {grain: [asset_id, readout_number]}}

  - name: int_priced_cells
    description: One row for each filled cell of a confusion matrix, with its saving.
    config: {meta: {grain: [model, split, actual_class, predicted_class]}}

  - name: signal_shift
    description: One row for each signal and split, comparing assets in service with the training data.
    config: {meta: {grain: [signal, split]}}
    columns:
      - {name: signal, description: The signal's name in the files.}
      - {name: split, description: The split whose assets in service are compared.}
      - {name: measure, description: "lifetime rate for a counter, value for a gauge."}
      - {name: training_median, description: Median over training assets at their seeded cuts.}
      - {name: scored_median, description: Median over these assets at their latest readouts.}
      - {name: ratio, description: The second median over the first.}
      - name: shift
        description: >
          Their difference, in interquartile ranges of the training data; in standard deviations
          where that range is 0; infinite where the training data is constant.
      - {name: scale_factor, description: What the model divides the signal by; 1 for no correction.}

  - name: ml_trend_scores
    description: One row for each recent readout of the assets at the top of the work list.
    config: {meta: {grain: [asset_id, readout_number]}}

  - name: ml_cost_resamples
    description: One row for each bootstrap resample of a model's assets in a split.
    config: {meta: {grain: [model, split, resample]}}

  - name: int_prediction_history
    description: >
      One row for each asset and published run in which its score or status changed. Nothing can
      rebuild this table, so `--full-refresh` leaves it alone.
    config: {meta: {grain: [run_id, asset_id]}}
