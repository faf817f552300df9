models:
  - name: loaded_histories
    description: One row for each asset and split with readouts, with their count, span and digest.
    config: {meta: {grain: [asset_id, split]}}

  - name: asset_inventory
    description: One row for each asset and split in which it has readouts, an outcome or a label.
    config: {meta: {grain: [asset_id, split]}}

  - name: input_checks
    description: One row for each expectation on the loaded files. An error stops all that follows.
    config: {meta: {grain: [table_name, check_name]}}

  - name: int_set_aside
    description: One row for each asset and screen, and for each entry dated ahead of the readouts.
    config: {meta: {grain: [asset_id, finding]}}

  - name: findings
    description: One row for each thing to tell of the deliveries, in the column of its kind.
    config: {meta: {grain: [finding]}}

  - name: int_calendar
    description: One row, with the span of the training readouts and, with dates, the fleet's latest as `now`.
    config: {meta: {grain: []}}

  - name: int_log_stretches
    description: One row for each stretch of time that the log covers, with the gap that follows it.
    config: {meta: {grain: [logged_until]}}
