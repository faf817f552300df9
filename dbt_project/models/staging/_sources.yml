sources:
  - name: raw
    description: The users' files, as the model `loads` lands them.
    tables:
      - name: input_columns
      - name: readouts
      - name: outcomes
      - name: labels
      - name: remaining_life
      - name: attributes
      - name: snapshots
      - name: snapshot_columns
      - name: snapshot_categories
  - name: meta
    description: Bookkeeping that the project's hooks write.
    tables:
      - name: runs
