models:
  - name: feature_importance
    description: One row for each input of the hazard model.
    config: {meta: {grain: [signal, measure]}}
    columns:
      - {name: signal, description: "The signal or attribute, by the user's name."}
      - {name: measure, description: "What is taken of it, in words."}
      - {name: risk_share, description: Its share of the gain of the hazard trees.}
      - {name: life_share, description: Its share of the gain of the trees for the time to failure.}

  - name: ml_candidate
    description: >
      Trains a new version if one is due. For its trial, one row for each review of that version and
      of the deployed one, which are both scored on the same reserved assets.
    config: {meta: {grain: [is_champion, asset_id, life, reviewed_at, fold]}}

  - name: ml_model
    description: One row. The deployed model as text, with its calibration, scales and prior.
    config: {meta: {grain: []}}

  - name: ml_importance
    description: One row for each input of the model.
    config: {meta: {grain: [signal, measure]}}

  - name: fleet_rules
    description: >
      One row for each size of the fleet's rule for a repair within the longest horizon. The chosen
      one is priced in model_costs as the model `rule`; it is not behind the work list.
    config: {meta: {grain: [formula]}}
    columns:
      - {name: formula, description: "The rule, over window features named in brackets."}
      - {name: formula_sql, description: The same as SQL over columns of those names.}
      - {name: nodes, description: "How many operators, columns and constants it has."}
      - {name: is_chosen, description: True for the smallest rule within noise of the best.}
      - {name: predicted_class, description: "The class where the rule holds; elsewhere it is 0."}
      - name: cv_saving
        description: >
          What searches limited to this size saved on training assets left out, as a share of the
          saving from calling in exactly those near a repair.

  - name: int_trial_costs
    description: One row for a new model and one for the deployed, with the cost on reserved assets.
    config: {meta: {grain: [is_champion]}}
