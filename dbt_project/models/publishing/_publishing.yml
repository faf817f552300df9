models:
  - name: model_versions
    description: One row for each model that was trained.
    config: {meta: {grain: [version]}}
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
    config: {meta: {grain: [load_id]}}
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
    config: {meta: {grain: [run_id]}}
    columns:
      - {name: run_id, description: dbt's id of the run.}
      - {name: command, description: The dbt command.}
      - {name: mode, description: "build, refresh, replay, or compare when the studies ran too."}
      - {name: started_at, description: When the run began.}
      - {name: finished_at, description: When it ended. NULL for an interrupted run.}
      - {name: status, description: "published, replayed, finished (without publishing), failed or interrupted."}
      - {name: message, description: "Why the run failed, or rejected files."}

  - name: published_tables
    description: One row for each table to publish.
    config: {meta: {grain: [table_name]}}

  - name: published
    description: One row for each table that was copied into results.duckdb.
    config: {meta: {grain: [table_name]}}
