models:
  - name: int_prediction_history
    description: >
      One row for each asset and published run in which its score or status changed. Nothing can
      rebuild this table, so `--full-refresh` leaves it alone.

  - name: int_predicted_readouts
    description: One row for each prediction of an asset in service, with what followed its readout.

  - name: int_prediction_outcomes
    description: One row for each prediction that counts, with what came of it and what that cost.

  - name: prediction_history
    description: >
      One row for each asset and run in which its score or status changed, with what came of it.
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
    columns:
      - *model_version
      - *outcome
      - {name: predictions, description: "Predictions with this outcome, one for each scored readout."}
      - {name: assets, description: Assets among them.}
      - {name: total_cost, description: "Their cost. NULL where acted on: a prevented failure is no false alarm."}
      - {name: cost_of_calling_in_none, description: What leaving all of them running would have cost.}

  - name: work_list_changes
    description: One row for each asset that was flagged or cleared since the results before these.
    columns:
      - *asset_id
      - {name: change, description: "newly flagged or cleared. An asset is flagged when open and due."}
      - {name: status, description: "Its status now, such as booked or repaired; or withdrawn."}
      - *as_of
      - *due_by
      - *predicted_class
      - *failure_risk
      - *expected_saving

  - name: silent_assets
    description: One row for each asset in service that has stopped reporting.
    columns:
      - *asset_id
      - {name: last_time, description: Time of its latest readout.}
      - {name: silent_for, description: "How long the fleet has run on since, in the unit of time."}

  - name: model_versions
    description: One row for each model that was trained.
    columns:
      - {name: version, description: "Its number, which `wearhouse rollback --to` takes."}
      - {name: kind, description: "fleet, or snapshots for a set of rules."}
      - {name: trained_at, description: When it was trained.}
      - {name: reason, description: Why it was trained.}
      - {name: status, description: "deployed, superseded, refused or rolled back."}
      - {name: is_deployed, description: True for the version that scores.}
      - {name: failures, description: Failures that were known at the time.}
      - {name: trial_cost, description: "Its cost on the reserved assets, for each asset and unit of time. NULL with no trial."}
      - {name: rival_trial_cost, description: The same cost for the version that was deployed then.}

  - name: loads
    description: One row for each content that an input file has had.
    data_tests:
      - one_row_per: {arguments: {key: [load_id]}}
    columns:
      - {name: load_id, description: "The number of the load. Where two disagree, the higher wins."}
      - {name: file, description: "The file, as the settings name it."}
      - {name: split, description: "train, validation or test; NULL for snapshots and actions."}
      - {name: role, description: "What the file holds, such as readouts, outcomes or labels."}
      - name: status
        description: >
          loaded; rejected; replaced, by a rewrite of its file; withdrawn; or unlisted, when the
          settings no longer name it. The rows of a loaded file count, and so do those of a replaced
          one that no rewrite corrects.
      - {name: reason, description: Why it was rejected.}
      - {name: loaded_at, description: When it was taken in or rejected.}
      - {name: is_present, description: False once the file has been archived or rewritten.}
      - {name: row_count, description: "Rows read, not counting empty ones."}
      - {name: repeated_rows, description: Rows that were there already with the same values.}
      - {name: conflicts, description: Readouts in which this load overrules an earlier one.}
      - {name: removed_rows, description: Earlier rows of its file that this rewrite took out of use.}
      - {name: removed_from, description: The first few assets that those rows were of.}
      - {name: missing_columns, description: Columns of the training files that this file lacks.}
      - {name: unknown_columns, description: Columns of this file that were not loaded.}
      - {name: content, description: A digest of the file's bytes.}

  - name: runs
    description: One row for each dbt run on this workspace, up to the one that published this file.
    columns:
      - {name: run_id, description: dbt's id of the run.}
      - {name: command, description: The dbt command.}
      - {name: mode, description: "build, refresh, replay, or compare when the studies ran too."}
      - {name: started_at, description: When the run began.}
      - {name: finished_at, description: When it ended. NULL for an interrupted run.}
      - {name: status, description: "published, replayed, finished (without publishing), failed or interrupted."}
      - {name: message, description: "Why the run failed, or rejected files."}
