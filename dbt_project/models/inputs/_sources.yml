sources:
  - name: wearhouse_raw
    schema: "{{ '' if project_name == 'wearhouse' else target.schema ~ '_wearhouse_' }}raw"
    description: The input rows in use, under numbered columns, as the model `ledger` leaves them.
    tables:
      - name: settings
      - name: input_columns
      - name: readouts
      - name: outcomes
      - name: events
      - name: actions
      - name: labels
      - name: remaining_life
      - name: attributes
      - name: snapshots
      - name: snapshot_columns
      - name: snapshot_categories
      - name: spellings
      - name: file_checks
  - name: wearhouse_store
    schema: store
    description: What is kept for good, and cannot be rebuilt.
    tables:
      - name: models
  - name: wearhouse_meta
    schema: meta
    description: The record of runs, which a workspace's hooks write.
    tables:
      - name: runs
