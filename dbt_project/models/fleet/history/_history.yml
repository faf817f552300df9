models:
  - name: int_predicted_readouts
    description: One row for each prediction of an asset in service, with what followed its readout.
    config: {meta: {grain: [run_id, asset_id]}}

  - name: int_prediction_outcomes
    description: One row for each prediction that counts, with what came of it and what that cost.
    config: {meta: {grain: [run_id, asset_id]}}

  - name: prediction_history
    description: >
      One row for each asset and run in which its score or status changed, with what came of it.
    config: {meta: {grain: [run_id, asset_id]}}
    columns:
      - {name: run_id, description: The run that made the prediction.}
      - {name: scored_at, description: When it was made.}
      - &model_version {name: model_version, description: The version that made it; see model_versions.}
      - &asset_id {name: asset_id, description: "The asset's id, as text."}
      - &as_of {name: as_of, description: Time of the readout on which it rested.}
      - {name: reviewed_at, description: The time from which its risk and life were counted. NULL if not recorded.}
      - {name: status, description: The asset's status at the time. NULL once its readouts were withdrawn.}
      - {name: is_due, description: True if the advice was to act at that review.}
      - &due_by {name: due_by, description: The last time at which acting was still in time.}
      - &predicted_class {name: predicted_class, description: The class decided on; 0 means leave it running.}
      - &failure_risk {name: failure_risk, description: Probability of a repair within the longest horizon.}
      - &expected_saving {name: expected_saving, description: What acting on it was expected to save.}
      - {name: remaining_life, description: Expected time to the repair.}
      - &outcome
        name: outcome
        description: >
          caught, missed, false alarm, rightly left, acted on, or not known yet. NULL where it does
          not count: out of service, for other horizons, on a readout that was already judged or
          came too late, or after its life's first call.
      - {name: actual_class, description: "The true class, once it is known."}
      - {name: cost, description: The price of the prediction at today's prices. NULL if acted on.}

  - name: realised_costs
    description: One row for each model version and outcome of its past predictions.
    config: {meta: {grain: [model_version, outcome]}}
    columns:
      - *model_version
      - *outcome
      - {name: predictions, description: "Predictions with this outcome, one for each scored readout."}
      - {name: assets, description: Assets among them.}
      - {name: total_cost, description: "Their cost. NULL where acted on: a prevented failure is no false alarm."}
      - {name: cost_of_calling_in_none, description: What leaving all of them running would have cost.}

  - name: work_list_changes
    description: One row for each asset that was flagged or cleared since the results before these.
    config: {meta: {grain: [asset_id]}}
    columns:
      - *asset_id
      - {name: change, description: "newly flagged or cleared. An asset is flagged when open and due."}
      - {name: status, description: "Its status now, such as booked or repaired; or withdrawn."}
      - *as_of
      - *due_by
      - *predicted_class
      - *failure_risk
      - *expected_saving
