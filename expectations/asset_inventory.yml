# One row for each asset and split in which it has readouts, an outcome, an event or a label.
expectations:
  - description: an asset is in one split only
    type: expect_column_values_to_be_between
    kwargs: {column: splits, max_value: 1}
    meta:
      remedy: >-
        Remove it from one and withdraw that file's earlier loads, or set `id_prefix` if these are
        different assets.

  - description: no row of totals is read as an asset
    type: expect_column_values_to_not_match_regex
    kwargs: {column: asset_id, regex: '(?i)^(?:(?:grand |sub-?)?totals?|sum|average):?$'}
    meta: {remedy: "Remove the row from its file, or withdraw the file."}

  - description: readouts end at the repair
    type: expect_column_values_to_be_between
    kwargs: {column: time_after_repair, max_value: 0}
    severity: warning
    meta: {remedy: Later readouts were read as a new life; check that both files use one unit of time.}

  - description: an asset has at most a million readouts
    type: expect_column_values_to_be_between
    kwargs: {column: readouts_in_use, max_value: 1000000}
    meta: {remedy: Set fleet.resample.}

  - description: an asset with an outcome or label has readouts
    type: expect_column_values_to_be_between
    kwargs: {column: readouts, min_value: 1}
    severity: warning
    meta: {remedy: These assets were left out; check that the files spell their ids alike.}

  - description: an asset with readouts has an outcome or label
    type: expect_column_values_to_be_in_set
    kwargs: {column: lacks_outcome, value_set: [false]}
    severity: warning
    meta: {remedy: "A training asset counts as still running; any other is left out of the costs."}

  - description: an asset has attributes, where any has
    type: expect_column_values_to_be_in_set
    kwargs: {column: lacks_attributes, value_set: [false]}
    severity: warning
    meta: {remedy: They are scored without; check that the files spell their ids alike.}

  - description: readouts end by the time that a running asset was last seen
    type: expect_column_values_to_be_between
    kwargs: {column: time_after_end, max_value: 0}
    severity: warning
    meta: {remedy: The last readout was used instead; check that both files use one unit of time.}

  - description: readouts are in time order
    type: expect_column_values_to_be_between
    kwargs: {column: readouts_out_of_order, max_value: 0}
    severity: warning
    meta: {remedy: They were sorted by time; check that the clock was not reset.}
