models:
  - name: work_list
    description: One row for each asset in service, ranked by what acting on it is expected to save.
    config:
      meta:
        grain: [asset_id]
        other_columns: Probability of a repair within this horizon.
    columns:
      - {name: priority, description: "Open assets, the due first, by expected saving and risk; then those acted on; then silent ones."}
      - &asset_id {name: asset_id, description: "The asset's id, as text."}
      - &as_of {name: as_of, description: "Time of the latest readout, on which the score rests."}
      - &reviewed_at
        name: reviewed_at
        description: >
          The time from which risks and life are counted: with dates the fleet's latest readout, and
          otherwise the asset's own.
      - &is_due {name: is_due, description: "True to act at this review, because waiting would cost more."}
      - &due_by
        name: due_by
        description: The last time at which acting is still in time. NULL if none is in sight.
      - &advised_class
        name: predicted_class
        description: >
          0 unless the asset is due. Then the class of its due date or, at prices by class, the
          class of least expected cost. See the table classes.
      - &call_in {name: call_in, description: "not yet; at once, if the due date comes before the notice is up; or else the first horizon, or the next review, that the due date lies within."}
      - &failure_risk
        name: failure_risk
        description: Probability of a repair within the longest horizon.
      - &expected_saving
        name: expected_saving
        description: >
          What acting now saves against waiting for the next review; at prices by class, against
          leaving the asset running. 0 unless it is due.
      - {name: prices, description: "placeholder until the settings give costs, then own."}
      - &remaining_life
        name: remaining_life
        description: Expected time to the repair, up to max_remaining_life.
      - &life_low {name: remaining_life_low, description: Lower end of its 80% interval.}
      - &life_high {name: remaining_life_high, description: Upper end of its 80% interval.}
      - &life_cap {name: max_remaining_life, description: A life that equals this means more than this.}
      - &reasons {name: reasons, description: "What raises the risk most, in words. See asset_reasons."}
      - &status
        name: status
        description: >
          open, or what the planners did: booked, inspected or replaced. Out of service, repaired or
          retired.
      - &status_until {name: status_until, description: When that action lapses.}
      - &is_silent {name: is_silent, description: "True when it has stopped reporting, so that its score is old."}
      - &data_warning
        name: data_warning
        description: What is in doubt about the asset's recent data, such as a dead sensor; or NULL.
      - {name: time_unit, description: "The unit of remaining life, if it is known."}
      - &deployed {name: model, description: The deployed model.}
      - name: is_within_capacity
        description: True for the open, due assets that save most, up to fleet.capacity if it is set.
      - {name: caution, description: Set when the model is not shown to beat a simpler policy.}

  - name: asset_scores
    description: One row for each asset, in service or not, with the score of its latest readout.
    config:
      meta:
        grain: [asset_id]
        other_columns: Probability of a repair within this horizon.
    columns:
      - *asset_id
      - {name: split, description: "train, validation or test."}
      - {name: in_service, description: False when the latest life ended in a repair or retirement.}
      - *as_of
      - *reviewed_at
      - *is_due
      - *due_by
      - *advised_class
      - *call_in
      - *failure_risk
      - *expected_saving
      - *remaining_life
      - *life_low
      - *life_high
      - *life_cap
      - *reasons
      - *status
      - *status_until
      - *is_silent
      - *data_warning
      - *deployed

  - name: asset_reasons
    description: One row for each asset and each of up to three signals that raise its risk most.
    config: {meta: {grain: [asset_id, rank]}}
    columns:
      - *asset_id
      - {name: rank, description: 1 is the strongest.}
      - {name: signal, description: "The signal or attribute, by the user's name."}
      - {name: reason, description: "What is unusual about it in words, beside healthy assets."}
      - {name: measure, description: "What the reason takes of the signal, such as its rate. NULL for an attribute."}
      - {name: value, description: That measure at the latest readout.}
      - {name: usual_low, description: Lower end of its range in healthy assets.}
      - {name: usual_high, description: Upper end of that range.}
      - {name: log_odds, description: The sum of the SHAP values of the signal's features.}

  - name: risk_trends
    description: One row for each of the last 60 readouts of the first 200 assets of the work list.
    config: {meta: {grain: [asset_id, readout_number]}}
    columns:
      - *asset_id
      - &readout_number {name: readout_number, description: "Place in the asset's history, counted from 1."}
      - {name: readout_time, description: Time of the readout.}
      - {name: failure_risk, description: Today's hazard model's risk as of that readout.}

  - name: reason_trends
    description: One row for each readout in risk_trends and each of its asset's reasons with a measure.
    config: {meta: {grain: [asset_id, rank, readout_number]}}
    columns:
      - *asset_id
      - {name: rank, description: The reason's rank in asset_reasons.}
      - *readout_number
      - {name: value, description: The reason's measure as of that readout.}

  - name: capacity_costs
    description: One row for each set of assets and number of them that the workshop can take.
    config: {meta: {grain: [assets, capacity]}}
    columns:
      - {name: assets, description: "in_service (expected costs), or validation or test (real costs)."}
      - {name: capacity, description: "Assets called in, those of greatest expected saving first."}
      - {name: total_cost, description: The cost when all the others are left running.}
      - {name: saving, description: The saving against calling in none at this review.}

  - name: predictions
    description: One row for each model and labelled validation or test asset.
    config: {meta: {grain: [model, split, asset_id]}}
    columns:
      - &model {name: model, description: "The model, or a constant policy such as always_0."}
      - &split {name: split, description: validation or test. Held-out assets are test.}
      - *asset_id
      - {name: readout_number, description: "The readout that was scored, counted from 1."}
      - &predicted_class {name: predicted_class, description: The class decided on; 0 means leave it running.}
      - &actual_class {name: actual_class, description: The true class.}
      - {name: cost, description: The price of this prediction in the cost matrix.}
      - {name: failure_risk, description: "Probability of a repair within the longest horizon, given that the history was cut here."}
      - *remaining_life
      - {name: actual_remaining_life, description: "True time to the repair, where it is known."}
      - &protocol {name: protocol, description: "held_out, or as_published for a model tuned that way."}
      - &is_stale
        name: is_stale
        description: True for a study's model when files, settings or code changed after it ran.

  - name: model_costs
    description: One row for each model and labelled split.
    config: {meta: {grain: [model, split]}}
    columns:
      - *model
      - *split
      - {name: is_deployed, description: True for the model behind the work list.}
      - {name: assets, description: Labelled assets scored.}
      - {name: total_cost, description: Sum of the predictions' costs.}
      - {name: cost_per_asset, description: Total cost over assets.}
      - {name: cost_low, description: Lower end of a 95% bootstrap interval of the total cost.}
      - {name: cost_high, description: Upper end of a 95% bootstrap interval of the total cost.}
      - {name: saving, description: "What the better constant policy costs, less the total cost."}
      - {name: saving_low, description: Lower end of a paired 95% bootstrap interval of the saving.}
      - {name: saving_high, description: Upper end of a paired 95% bootstrap interval of the saving.}
      - name: was_fitted_on
        description: True when these labels corrected the model's prior, so that the cost is no test.
      - {name: accuracy, description: Share of assets whose class was predicted exactly.}
      - {name: macro_f1, description: Mean F1 over the classes that occur or are predicted.}
      - *protocol
      - *is_stale

  - name: confusion_matrix
    description: One row for each model, labelled split, actual class and predicted class.
    config: {meta: {grain: [model, split, actual_class, predicted_class]}}
    columns:
      - *model
      - *split
      - *actual_class
      - *predicted_class
      - {name: assets, description: Assets in this cell.}
      - {name: cost, description: What those assets cost together.}
      - *protocol
      - *is_stale
