models:
  - name: cross_validation
    description: >
      One row. The hazard model on training assets, each scored by a model that never saw it, and
      averaged over its readouts.
    columns:
      - {name: assets, description: Assets with a readout of known class.}
      - {name: cost_per_asset, description: The model's cost.}
      - {name: constant_cost_per_asset, description: The better constant policy's cost.}
      - {name: saving_standard_error, description: "Of the difference between the two, over assets."}
      - {name: beats_constant_policy, description: True when the saving is over 1.645 standard errors.}
      - {name: remaining_life_rmse, description: "Root mean squared error of the capped life, allowing for censoring."}
      - {name: interval_coverage, description: Share of lives inside the 80% interval.}

  - name: backtest
    description: >
      One row for each policy, from replaying training assets' histories readout by readout, each
      under a model that never saw it.
    columns:
      - {name: policy, description: "model, age_only or run_to_failure."}
      - {name: assets, description: "Lives replayed, an asset counting once for each."}
      - {name: failures, description: Those whose history ends in a repair.}
      - {name: failures_caught, description: Those flagged within the longest horizon before it.}
      - {name: median_lead_time, description: From the first such flag to the repair.}
      - name: false_alarms_per_asset
        description: Runs of flags that began more than the longest horizon before any repair.
      - name: life_thrown_away_per_asset
        description: Running time seen after an asset's first flag; lost if that meant a new part.
      - {name: from_age, description: "The age from which age_only flags; NULL if no age pays."}

  - name: calibration
    description: One row for each horizon and band of risk, out of fold, weighted as in training.
    columns:
      - {name: horizon, description: The horizon.}
      - {name: risk_from, description: The band's lower edge.}
      - {name: readouts, description: Readouts in the band whose outcome at this horizon is known.}
      - {name: predicted_risk, description: Their mean predicted risk.}
      - {name: observed_share, description: The share that were repaired within the horizon.}

  - name: feature_importance
    description: One row for each input of the hazard model.
    columns:
      - {name: signal, description: "The signal or attribute, by the user's name."}
      - {name: measure, description: "What is taken of it, in words."}
      - {name: risk_share, description: Its share of the gain of the hazard trees.}
      - {name: life_share, description: Its share of the gain of the remaining-life trees.}

  - name: signal_shift
    description: One row for each signal and split, comparing assets in service with the training data.
    columns:
      - {name: signal, description: The signal's name in the files.}
      - {name: split, description: The split whose assets in service are compared.}
      - {name: measure, description: "lifetime rate for a counter, value for a gauge."}
      - {name: training_median, description: Median over training assets at their seeded cuts.}
      - {name: scored_median, description: Median over these assets at their latest readouts.}
      - {name: ratio, description: The second median over the first.}
      - {name: shift, description: "Their difference, in interquartile ranges of the training data."}
      - {name: scale_factor, description: What the model divides the signal by; 1 for no correction.}
