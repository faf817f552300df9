models:
  - name: comparison_plan
    description: One row for each grid point that this run fits. Empty on a plain build.
    config: {meta: {grain: [protocol, strategy, algorithm, grid_point]}}

  - name: comparison_folds
    description: One row for each training asset, with its fold.
    config: {meta: {grain: [asset_id]}}

  - name: comparison_windows
    description: One row for each window that is trained on, cross-validated at a cut, or scored.
    config: {meta: {grain: [purpose, asset_id, readout_number, window_size]}}

  - name: comparison_signals
    description: >
      One row for each fold and signal of the model comparison, and whether it was dropped as too
      closely correlated with an earlier one. comparison_models says if the study is stale.
    config: &kept
      materialized: incremental
      incremental_strategy: replace_if_planned
      full_refresh: false
      meta:
        grain: [fold, signal]
        plan: comparison_plan
    columns:
      - &fold {name: fold, description: The fold that was left out; 0 for the final fit.}
      - &signal {name: signal, description: The signal's name in the files.}
      - &series {name: series, description: "The prepared column: a gauge, or a counter's increment."}
      - {name: is_kept, description: False for a dropped signal.}
      - {name: correlated_with, description: The kept signal that made this one redundant.}
      - {name: correlation, description: Pearson's r with that signal.}

  - name: comparison_importances
    description: >
      One row for each fold and candidate feature of the model comparison, ranked by a random forest.
    config:
      <<: *kept
      meta:
        grain: [fold, rank]
        plan: comparison_plan
    columns:
      - *fold
      - {name: rank, description: 1 is the most important.}
      - *signal
      - *series
      - {name: calculator, description: "The tsfresh feature, or size for the window's size."}
      - {name: importance, description: The forest's mean decrease in impurity.}
      - {name: is_selected, description: True for the top features that the models use.}

  - name: comparison_fold_counts
    description: One row for each grid point, fold, actual and predicted class.
    config: {meta: {grain: [protocol, strategy, algorithm, grid_point, fold, actual_class, predicted_class]}}

  - name: comparison_grid
    description: One row for each point of each model's grid, with its cross-validated cost.
    config:
      <<: *kept
      meta:
        grain: [protocol, strategy, algorithm, grid_point]
        plan: comparison_plan
    columns:
      - &protocol {name: protocol, description: "held_out (folds by asset) or as_published."}
      - &strategy {name: strategy, description: "downsample, smote_tomek or class_weights."}
      - &algorithm {name: algorithm, description: The classifier or ensemble.}
      - {name: grid_point, description: The point's place in its grid.}
      - &parameters {name: parameters, description: "The parameters, as JSON."}
      - {name: max_rows, description: The cap on this model's training rows.}
      - &training_rows {name: training_rows, description: Rows that the model was fitted on.}
      - &available_rows {name: available_rows, description: Rows that it had before the cap.}
      - &reason {name: reason, description: Why it could not run. NULL when it did.}
      - &cv_cost {name: cv_cost_per_asset, description: Mean over the folds of the cost per asset.}
      - {name: cv_cost_spread, description: Standard deviation of that cost over the folds.}
      - &always_0_cost
        name: always_0_cost_per_asset
        description: What calling in nothing costs on the same folds.
      - {name: is_best, description: True for the cheapest point of its grid; the first of a tie.}

  - name: comparison_best
    description: One row for each grid that could run, with its best point.
    config: {meta: {grain: [protocol, strategy, algorithm]}}

  - name: comparison_scores
    description: One row for each final model and scoring point, with own and calibrated probabilities.
    config: {meta: {grain: [protocol, strategy, algorithm, asset_id, readout_number]}}

  - name: comparison_votes
    description: One row for each strategy and scoring point, with the hard and the soft vote.
    config: {meta: {grain: [protocol, strategy, asset_id, readout_number]}}

  - name: comparison_decisions
    description: One row for each model of the study and scoring point, with its decision.
    config:
      <<: *kept
      meta:
        grain: [model, asset_id, readout_number]
        plan: comparison_plan

  - name: comparison_predictions
    description: One row for each model of the study and labelled asset, priced when the study ran.
    config:
      <<: *kept
      meta:
        grain: [model, asset_id]
        plan: comparison_plan

  - name: comparison_fitted
    description: One row for each protocol, strategy and algorithm, as of when the study ran.
    config:
      <<: *kept
      meta:
        grain: [protocol, strategy, algorithm]
        plan: comparison_plan

  - name: comparison_models
    description: >
      One row for each protocol, strategy and algorithm of the model comparison: its best parameters
      and training rows, or the reason that it could not run.
    config: {meta: {grain: [protocol, strategy, algorithm]}}
    columns:
      - *protocol
      - *strategy
      - *algorithm
      - *parameters
      - *cv_cost
      - *always_0_cost
      - *training_rows
      - *available_rows
      - {name: is_capped, description: True when max_rows cut the training rows.}
      - *reason
      - {name: is_stale, description: "True when files, settings or code changed after the study ran."}

  - name: comparison_kept_models
    description: One row for each model whose results from an earlier run are still fresh.
    config: {meta: {grain: [model]}}
