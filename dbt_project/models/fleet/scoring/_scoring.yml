models:
  - name: int_curve_inputs
    description: One row for each asset, with all that its present curve is drawn from.
    config: {meta: {grain: [asset_id]}}

  - name: int_decisions
    description: One row for each validation and test asset, with the class of least expected cost.
    config: {meta: {grain: [asset_id]}}

  - name: int_deployed_decisions
    description: One row for each benchmarked point, as decided by the model that the settings deploy.
    config: {meta: {grain: [asset_id, readout_number]}}

  - name: ml_scores
    description: One row for each asset, with the trees' outputs and the reasons at its latest readout.
    config:
      meta:
        grain: [asset_id]
        cache_key: {ml_model: scoring_key}

  - name: ml_benchmark_scores
    description: One row for each validation and test asset, with class probabilities at its cut.
    config:
      meta:
        grain: [asset_id]
        cache_key: {ml_model: scoring_key}

  - name: ml_curves
    description: One row for each asset, with its survival curve from the review on.
    config:
      meta:
        grain: [asset_id]
        cache_key:
          ml_model: scoring_key
          int_calendar: now
          settings: if(deploy = 'hazard', null, (deploy, comparison_key))

  - name: fleet_rule_decisions
    description: One row for each scoring point of a validation or test asset, with the rule's class.
    config:
      meta:
        grain: [asset_id]
        cache_key:
          ml_model: scoring_key
          fleet_rules: max((formula_sql, predicted_class)) filter (where is_chosen)
