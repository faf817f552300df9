models:
  - name: ledger
    description: >
      One row for each content that an input file has had. Building it reads and checks the new
      files, and leaves the rows in use in the source `raw`.
  - name: settings
    description: One row. The validated settings, and the fingerprint of data, settings and code.
  - name: stg_input_columns
    description: One row for each signal and attribute, with the numbered column that holds it.
  - name: stg_readouts
    description: One row for each row of the readout files.
  - name: stg_outcomes
    description: One row for each asset with an outcome, from the latest load that has it.
  - name: stg_events
    description: One row for each repair, replacement and retirement in the logs.
  - name: stg_actions
    description: One row for each action that the planners recorded.
  - name: stg_labels
    description: One row for each asset with a label or a remaining life.
  - name: stg_attributes
    description: One row for each asset with attributes, with the latest value of each.
  - name: stg_snapshots
    description: One row for each row of the snapshot files.
  - name: stg_snapshot_categories
    description: One row for each word of a snapshot column, with the number that stands for it.
