models:
  - name: settings
    description: One row. The validated settings, and the fingerprint of files, settings and code.
  - name: loads
    description: One row for each input file that was loaded.
    columns:
      - {name: load_id, description: The number of the load.}
      - {name: file, description: "The file, as the settings name it."}
      - {name: split, description: "train, validation or test; NULL for snapshots."}
      - {name: role, description: "What the file holds, such as readouts, outcomes or labels."}
      - {name: row_count, description: "Rows loaded, not counting empty ones."}
      - {name: rows_before, description: Rows that earlier files of the same role brought.}
      - {name: missing_columns, description: Columns of the training files that this file lacks.}
      - {name: unknown_columns, description: Columns of this file that were not loaded.}
  - name: stg_input_columns
    description: One row for each signal and attribute, with the numbered column that holds it.
  - name: stg_readouts
    description: One row for each row of the readout files.
  - name: stg_outcomes
    description: One row for each row of the outcome file.
  - name: stg_labels
    description: One row for each row of the label and remaining-life files.
  - name: stg_attributes
    description: One row for each row of the attribute files.
  - name: stg_snapshots
    description: One row for each row of the snapshot files.
  - name: stg_snapshot_categories
    description: One row for each word of a snapshot column, with the number that stands for it.
