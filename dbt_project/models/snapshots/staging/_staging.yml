models:
  - name: snapshot_columns
    description: One row for each column of the snapshots, with the part that it plays.
    config: {meta: {grain: [position]}}
    columns:
      - {name: position, description: "Place in the first file; derived columns come last."}
      - {name: variable, description: "Place among the variables: a formula's X0 is variable 1."}
      - {name: is_number, description: False for a column of words.}
      - {name: name, description: The column's name.}
      - {name: published_name, description: Its name in the table snapshots.}
      - {name: column_name, description: Its name inside the warehouse.}
      - {name: role, description: "input, derived, target, id or ignored."}
      - {name: expression, description: The SQL of a derived column.}

  - name: stg_snapshots
    description: One row for each row of the snapshot files.
    config: {meta: {grain: [snapshot_id]}}

  - name: stg_snapshot_categories
    description: One row for each word of a snapshot column, with the number that stands for it.
    config: {meta: {grain: [position, category]}}
