sources:
  - name: raw
    description: The rows in use of the users' files, as the model `ledger` leaves them.
    tables:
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
  - name: store
    description: What is kept for good, and cannot be rebuilt.
    tables:
      - name: models
  - name: meta
    description: Bookkeeping that the project's hooks write.
    tables:
      - name: runs
      - name: touched
