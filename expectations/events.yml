# The log's rows that pass fleet.event_filter: asset_id, event_time, event_kind, meaning.
expectations:
  - description: an event names its asset
    type: expect_column_values_to_not_be_null
    kwargs: {column: asset_id}
    meta: {remedy: Fill in the asset or remove the row.}

  - description: an event has a time
    type: expect_column_values_to_not_be_null
    kwargs: {column: event_time}
    meta: {remedy: Fill in the time or remove the row.}

  - description: the settings list an event's kind
    type: expect_column_values_to_not_be_null
    kwargs: {column: meaning}
    meta: {remedy: "Add it to fleet.repairs, replacements, retirements or other_events."}
