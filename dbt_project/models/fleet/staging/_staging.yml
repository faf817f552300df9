models:
  - name: classes
    description: One row for each class. A higher class means a nearer repair.
    config: {meta: {grain: [class]}}
    columns:
      - {name: class, description: The number of the class.}
      - {name: label, description: The class in words.}
      - {name: more_than, description: Time to the repair is more than this.}
      - {name: up_to, description: Time to the repair is at most this.}
      - {name: risk_column, description: The column of work_list with the risk within this horizon.}

  - name: cost_matrix
    description: One row for each actual and predicted class, with its price in the one-shot benchmark.
    config: {meta: {grain: [actual_class, predicted_class]}}
    columns:
      - {name: actual_class, description: The true class.}
      - {name: predicted_class, description: The class decided on; 0 means leave it running.}
      - {name: cost, description: The price of this prediction when this class is true.}
      - {name: is_placeholder, description: True unless the settings give prices by class.}

  - name: stg_input_columns
    description: One row for each signal and attribute, with the numbered column that holds it.
    config: {meta: {grain: [column_name]}}

  - name: stg_readouts
    description: One row for each row of the readout files.
    config: {meta: {grain: [load_id, copy_id, file_row]}}

  - name: stg_outcomes
    description: One row for each asset with an outcome, from the latest load that has it.
    config: {meta: {grain: [asset_id]}}

  - name: stg_events
    description: One row for each repair, replacement and retirement in the logs.
    config: {meta: {grain: [asset_id, event_time, meaning]}}

  - name: stg_actions
    description: One row for each action that the planners recorded.
    config: {meta: {grain: [load_id, file_row]}}

  - name: stg_labels
    description: One row for each asset with a label or a remaining life.
    config: {meta: {grain: [asset_id, split]}}

  - name: stg_attributes
    description: One row for each asset with attributes, with the latest value of each.
    config: {meta: {grain: [asset_id, split]}}
