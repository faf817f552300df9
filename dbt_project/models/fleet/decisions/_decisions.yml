models:
  - name: int_advice
    description: One row for each asset, with whether it is due, by when, and what acting saves.
    data_tests: [one_row_per: {arguments: {key: [asset_id]}}]

  - name: int_silences
    description: One row for each asset in service that has stopped reporting.
    data_tests: [one_row_per: {arguments: {key: [asset_id]}}]

  - name: int_asset_statuses
    description: One row for each asset, with what the planners' standing action makes of it.
    data_tests: [one_row_per: {arguments: {key: [asset_id]}}]
