models:
  - name: assets
    description: One row for each asset with a readout, with its attributes under their own names.
    config:
      meta:
        grain: [asset_id]
        other_columns: An attribute from the user's files.
    columns:
      - &asset_id {name: asset_id, description: "The asset's id, as text."}
      - &split {name: split, description: "train, validation or test. Held-out assets are test."}
      - {name: readouts, description: Number of readouts.}
      - {name: lives, description: Number of lives that have readouts.}
      - {name: first_time, description: Time of the first readout.}
      - {name: last_time, description: Time of the latest readout.}
      - name: observed_until
        description: When the latest life ended or was last seen. NULL if validation or test files leave it open.
      - {name: was_repaired, description: True when the latest life ended in a repair.}
      - {name: in_service, description: False when the latest life ended in a repair or retirement.}

  - name: readouts
    description: One row for each readout, with gaps filled and signals under their own names.
    config:
      meta:
        grain: [asset_id, readout_number]
        other_columns: "A signal from the user's files, with gaps filled."
    columns:
      - *asset_id
      - *split
      - {name: readout_number, description: "Place in the asset's history, counted from 1."}
      - {name: readout_time, description: Time of the readout.}
      - {name: life, description: "Counted from 1. A repair or replacement ends a life."}
      - {name: age, description: "Time since the life began; for a first life with dates, since its first readout."}
      - {name: filled_cells, description: How many of this row's signals were missing and filled.}

  - name: set_aside
    description: One row for each asset and kind of value that cannot be true, and is not used.
    config: {meta: {grain: [asset_id, finding]}}
    columns:
      - {name: asset_id, description: The asset's id.}
      - name: reason
        description: missing-value code, dead sensor, other unit, stray date or entry ahead.
      - {name: signal, description: The signal; NULL for a whole readout or an entry.}
      - {name: finding, description: The same in words.}
      - {name: row_count, description: How many rows it concerns.}
      - {name: first_time, description: The time of the first of them.}
      - {name: last_time, description: The time of the last.}
      - {name: file, description: The file that has the first.}
      - {name: file_row, description: "Its place among the file's rows, as it was first delivered."}
