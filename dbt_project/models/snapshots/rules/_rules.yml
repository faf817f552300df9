models:
  - name: rules
    description: >
      One row for each snapshot target and size of rule, on the front of size against score. A target
      that cannot be learned has no deployed rule, and rule_scores says why.
    config: {meta: {grain: [target, nodes]}}
    columns:
      - &target {name: target, description: "A flag's name, or column=value."}
      - {name: formula, description: "The rule in words and raw units, fitted on all labelled rows."}
      - {name: formula_sql, description: "A condition over snapshots, true for a predicted positive."}
      - {name: nodes, description: "How many operators, columns and constants it has."}
      - {name: is_deployed, description: True for the smallest rule within noise of the best.}
      - {name: cv_f1, description: Five-fold F1 of searches limited to this size.}
      - {name: cv_cost, description: "Their cost, if snapshots.costs is set."}
      - {name: training_f1, description: This rule's F1 on the rows that it was fitted on.}
      - {name: fired_sql, description: "SQL over snapshots for the first alternative that holds."}
      - {name: macro, description: The deployed rule's macro in this file.}
      - {name: inputs, description: "The columns that it reads, which are the macro's parameters."}

  - name: rule_conditions
    description: >
      One row for each condition of a deployed rule, with its brackets multiplied out: the rule holds
      when all conditions of any one alternative do.
    config: {meta: {grain: [target, alternative, position]}}
    columns:
      - *target
      - {name: alternative, description: "The number of the or-branch, from 1."}
      - {name: position, description: "The condition's place in it, from 1."}
      - {name: condition, description: The condition in words.}
      - {name: condition_sql, description: The condition as SQL over snapshots.}
      - {name: term, description: What is compared.}
      - {name: term_sql, description: "Its value as SQL over snapshots; NULL unless it is a number."}
      - {name: comparison, description: "<, >, =, <>, in, not in, is null or is not null."}
      - {name: threshold, description: The number that the term is compared with.}

  - name: rule_tallies
    description: One row for each target and for the rule search or LightGBM, counted out of fold.
    config: {meta: {grain: [target, method]}}

  - name: rule_scores
    description: One row for each snapshot target, method and protocol, on real rows, unweighted.
    config: {meta: {grain: [target, method, protocol]}}
    columns:
      - *target
      - {name: method, description: "rule, lightgbm, or a stage of the symbolic study."}
      - {name: protocol, description: held_out or as_published.}
      - {name: scored_on, description: How the rows were split.}
      - {name: accuracy, description: Share of rows that are right.}
      - {name: auc, description: "Area under the ROC curve; for a rule, of its yes or no."}
      - {name: precision, description: Share of predicted positives that are right.}
      - {name: recall, description: Share of positives that are found.}
      - {name: f1, description: Harmonic mean of precision and recall.}
      - {name: cost, description: "Of the misses and false alarms, if snapshots.costs is set."}
      - {name: true_positives, description: Positives that were found.}
      - {name: false_positives, description: False alarms.}
      - {name: false_negatives, description: Positives that were missed.}
      - {name: true_negatives, description: Negatives that were left alone.}
      - {name: threshold, description: "In the study, the score above which a row is positive."}
      - {name: note, description: Why the target has no deployed rule.}
      - {name: is_stale, description: "True when files, settings or code changed after the study ran."}

  - name: snapshot_scores
    description: >
      One row for each snapshot, labelled or not, and target with a deployed rule. The rules were
      fitted on labelled rows, so rule_scores is the measure of how good they are.
    config: {meta: {grain: [snapshot_id, target]}}
    columns:
      - {name: snapshot_id, description: The row of snapshots.}
      - {name: target, description: "The failure or its type: a flag's name, or column=value."}
      - {name: is_predicted, description: True when the target's rule holds.}
      - {name: condition, description: The first alternative of the rule that holds.}
      - {name: is_actual, description: The row's label; NULL if it has none.}
