models:
  - name: int_advice
    description: One row for each asset, with whether it is due, by when, and what acting saves.
    config: {meta: {grain: [asset_id]}}

  - name: int_silences
    description: One row for each asset in service that has stopped reporting.
    config: {meta: {grain: [asset_id]}}

  - name: int_asset_statuses
    description: One row for each asset, with what the planners' standing action makes of it.
    config: {meta: {grain: [asset_id]}}
