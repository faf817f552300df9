models:
  - name: feature_importance
    description: One row for each input of the hazard model.
    columns:
      - {name: signal, description: "The signal or attribute, by the user's name."}
      - {name: measure, description: "What is taken of it, in words."}
      - {name: risk_share, description: Its share of the gain of the hazard trees.}
      - {name: life_share, description: Its share of the gain of the trees for the time to failure.}

  - name: signal_shift
    description: One row for each signal and split, comparing assets in service with the training data.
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
