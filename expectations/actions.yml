# What the planners did: asset_id, action_time, action, until_time.
expectations:
  - description: an action names its asset
    type: expect_column_values_to_not_be_null
    kwargs: {column: asset_id}
    meta: {remedy: Fill in the asset or remove the row.}

  - description: an action has a time
    type: expect_column_values_to_not_be_null
    kwargs: {column: action_time}
    meta: {remedy: Fill in the time or remove the row.}

  - description: an action is booked, inspected, replaced or retired
    type: expect_column_values_to_be_in_set
    kwargs: {column: action, value_set: [booked, inspected, replaced, retired]}
    meta: {remedy: Write one of those four words.}
