models:
  - name: int_flagged_failures
    description: One row for each failure that a flag among the readouts marks.
    config: {meta: {grain: [asset_id, flagged_at]}}

  - name: int_life_ends
    description: One row for each repair, replacement and retirement, from any source.
    config: {meta: {grain: [asset_id, ended_at]}}

  - name: int_asset_histories
    description: >
      One row for each asset with a readout. Its `signature` changes with anything that its prepared
      readouts or its score depend on, and so marks it as touched.
    config: {meta: {grain: [asset_id]}}

  - name: int_lives
    description: One row for each life that has ended, and one for each asset's time after the last.
    config: {meta: {grain: [asset_id, ended_by]}}

  - name: int_actions
    description: One row for each action that counts, which one dated far ahead does not yet.
    config: {meta: {grain: [load_id, file_row]}}

  - name: int_attribute_changes
    description: One row for each change of an asset's attributes, if they ever change.
    config: {meta: {grain: [asset_id, since]}}
