models:
  - name: symbolic_plan
    description: One row for each protocol and target that this run studies. Empty on a plain build.
    config: {meta: {grain: [protocol, target]}}

  - name: symbolic_draws
    description: One row for each formula that was evolved, or for each variation that could not run.
    config: {meta: {grain: [protocol, target, scaler, oversampler, draw, fold]}}

  - name: symbolic_tallies
    description: One row for each stage and score, with its positives and negatives.
    config: {meta: {grain: [protocol, target, method, purpose, score]}}

  - name: symbolic_scores
    description: One row for each stage, at its chosen threshold, as of when the study ran.
    config: &kept
      materialized: incremental
      incremental_strategy: replace_if_planned
      full_refresh: false
      meta:
        grain: [protocol, target, method]
        plan: symbolic_plan

  - name: symbolic_variations
    description: >
      One row for each target, scaler and oversampler of the symbolic study, with the mean metrics of
      its chosen formulas: on class-balanced real validation rows under held_out, and on the
      oversampled test rows as published. rule_scores says if the study is stale.
    config:
      <<: *kept
      meta:
        grain: [protocol, target, scaler, oversampler]
        plan: symbolic_plan
    columns:
      - &protocol {name: protocol, description: held_out or as_published.}
      - &target {name: target, description: "A flag's name, or column=value."}
      - &scaler {name: scaler, description: The scaler.}
      - &oversampler {name: oversampler, description: The oversampler.}
      - {name: draws, description: Sets of hyperparameters that were tried.}
      - {name: has_passed, description: True when a draw's five mean metrics all passed the gate.}
      - {name: training_negatives, description: Negatives in a training fold after oversampling.}
      - {name: training_positives, description: Positives in a training fold after oversampling.}
      - &accuracy {name: accuracy, description: Share of rows that are right.}
      - &auc {name: auc, description: Area under the ROC curve.}
      - &precision {name: precision, description: Share of predicted positives that are right.}
      - &recall {name: recall, description: Share of positives that are found.}
      - &f1 {name: f1, description: Harmonic mean of precision and recall.}
      - {name: f1_spread, description: Standard deviation of F1 over the folds.}
      - &reason {name: reason, description: Why it could not run. NULL when it did.}

  - name: symbolic_formulas
    description: One row for each formula of a chosen draw, with metrics as in symbolic_variations.
    config:
      <<: *kept
      meta:
        grain: [protocol, target, scaler, oversampler, fold]
        plan: symbolic_plan
    columns:
      - *protocol
      - *target
      - *scaler
      - *oversampler
      - {name: fold, description: The fold that it was not trained on.}
      - {name: formula, description: "Exact prefix text over the scaled inputs; above zero is positive."}
      - {name: readable, description: "The same with column names, which stand for scaled values."}
      - {name: nodes, description: "Operators, inputs and constants in it."}
      - *accuracy
      - *auc
      - *precision
      - *recall
      - *f1
      - &true_positives {name: true_positives, description: Positives that are found.}
      - &false_positives {name: false_positives, description: Negatives that are flagged.}
      - &false_negatives {name: false_negatives, description: Positives that are missed.}
      - &true_negatives {name: true_negatives, description: Negatives that are left alone.}
      - {name: lowest_metric, description: The weakest of the five metrics.}
      - {name: rank, description: "By that metric, within the target; 1 is the best."}
      - {name: is_best_available, description: True when kept only because none was above the bar.}
      - {name: is_kept, description: True for the formulas that vote and feed the forests.}

  - name: symbolic_hyperparameters
    description: One row for each target and hyperparameter, over its variations' chosen draws.
    config:
      <<: *kept
      meta:
        grain: [protocol, target, hyperparameter]
        plan: symbolic_plan
    columns:
      - *protocol
      - *target
      - {name: hyperparameter, description: "gplearn's name; a range counts as its two ends."}
      - {name: variations, description: Variations that ran.}
      - {name: mean, description: Mean of the drawn values.}
      - {name: standard_deviation, description: Their sample standard deviation.}
      - {name: minimum, description: The smallest.}
      - {name: maximum, description: The largest.}

  - name: symbolic_forests
    description: >
      One row for each forest on the formulas' outputs. Its metrics are out of fold and
      class-balanced under held_out, and on the real rows that it trained on as published.
    config:
      <<: *kept
      meta:
        grain: [protocol, target, scaler, oversampler]
        plan: symbolic_plan
    columns:
      - *protocol
      - *target
      - *scaler
      - *oversampler
      - {name: parameters, description: "The best that RandomizedSearchCV found, as JSON."}
      - *accuracy
      - *auc
      - *precision
      - *recall
      - *f1
      - *true_positives
      - *false_positives
      - *false_negatives
      - *true_negatives
      - *reason

  - name: symbolic_thresholds
    description: One row for each stage, set of rows and threshold; the votes' whole curves.
    config:
      <<: *kept
      meta:
        grain: [protocol, target, method, purpose, threshold]
        plan: symbolic_plan
    columns:
      - *protocol
      - *target
      - name: method
        description: "best_formula, formula_vote, best_forest or forest_vote."
      - {name: purpose, description: "tuning: the rows that choose the threshold. scored: those of rule_scores."}
      - {name: threshold, description: A row is positive when its score or vote share is above this.}
      - *true_positives
      - *false_positives
      - *false_negatives
      - *true_negatives
      - *accuracy
      - *precision
      - *recall
      - *f1
      - {name: balanced_f1, description: F1 when each class has half of the weight.}
      - {name: is_chosen, description: True at the threshold that rule_scores uses.}
