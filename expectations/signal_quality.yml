# The published profile of each signal.
expectations:
  - description: a signal is present in most readouts
    type: expect_column_values_to_be_between
    kwargs: {column: missing_share, max_value: 0.5}
    severity: warning
    meta: {remedy: Gaps were filled within each asset where it has the signal at all.}

  - description: a counter rarely falls
    type: expect_column_values_to_be_between
    kwargs: {column: fall_share, max_value: 0.05}
    severity: warning
    meta: {remedy: "Each fall was read as a reset; if this is a gauge, take it out of fleet.counters."}
