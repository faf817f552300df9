models:
  - name: comparison_plan
    description: One row for each grid point that this run fits. Empty on a plain build.
  - name: comparison_folds
    description: One row for each training asset, with its fold.
  - name: comparison_windows
    description: One row for each window that is trained on, cross-validated at a cut, or scored.

  - name: comparison_signals
    description: >
      One row for each fold and signal of the model comparison, and whether it was dropped as too
      closely correlated with an earlier one. comparison_models says if the study is stale.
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

  - name: comparison_grid
    description: One row for each point of each model's grid, with its cross-validated cost.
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
  - name: comparison_scores
    description: One row for each final model and scoring point, with own and calibrated probabilities.
  - name: comparison_votes
    description: One row for each strategy and scoring point, with the hard and the soft vote.
  - name: comparison_decisions
    description: One row for each model of the study and scoring point, with its decision.
  - name: comparison_predictions
    description: One row for each model of the study and labelled asset, priced when the study ran.
  - name: comparison_fitted
    description: One row for each protocol, strategy and algorithm, as of when the study ran.

  - name: comparison_models
    description: >
      One row for each protocol, strategy and algorithm of the model comparison: its best parameters
      and training rows, or the reason that it could not run.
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

unit_tests:
  - name: two_votes_win_and_three_different_ones_give_the_lowest
    model: comparison_votes
    given:
      - input: ref('settings')
        format: sql
        rows: select ['a', 'b', 'c'] as voters
      - input: ref('comparison_scores')
        format: sql
        rows: >
          select 'held_out' as protocol, 's' as strategy, 1 as readout_number, null as reason,
          [0.5, 0.25, 0.25]::double[] as probabilities, *
          from (values ('x', 'a', [0, 0, 1]::double[]), ('x', 'b', [0, 0, 1]), ('x', 'c', [1, 0, 0]),
          ('y', 'a', [0, 0, 1]), ('y', 'b', [0.3, 0.4, 0.3]), ('y', 'c', [0.4, 0.3, 0.3]),
          ('y', 'other', [0, 1, 0])) t(asset_id, algorithm, own_probabilities)
    expect:
      format: sql
      rows: >
        select 'held_out' as protocol, 's' as strategy, 1 as readout_number,
        [0.5, 0.25, 0.25]::double[] as probabilities, *
        from (values ('x', 2, 2), ('y', 0, 2)) t(asset_id, hard_class, soft_class)
