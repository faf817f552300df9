# What a comparison of the deliveries with the history found. Each column holds one kind, in words.
expectations:
  - description: no reading is a missing-value code
    type: expect_column_values_to_be_null
    kwargs: {column: missing_value_code}
    severity: warning
    meta:
      in_words: true
      remedy: >
        Such readings were set aside. List the code under files.missing_values, or the signal under
        fleet.trusted if they are real.

  - description: no gauge falls to a zero that it never comes near
    type: expect_column_values_to_be_null
    kwargs: {column: dead_sensor}
    severity: warning
    meta:
      in_words: true
      remedy: >
        Such zeros were set aside. Check the sensor, and the asset itself. If they are real, list
        the signal under fleet.trusted.

  - description: a gauge keeps its unit
    type: expect_column_values_to_be_null
    kwargs: {column: other_unit}
    severity: warning
    meta:
      in_words: true
      remedy: >
        Many assets jumped at once, so these readings were set aside. After a shutdown, nothing
        needs doing. If the unit has changed, send them again in the old one, or the whole history
        in the new one. If they are real, list the signal under fleet.trusted.

  - description: no readout is dated far from all others
    type: expect_column_values_to_be_null
    kwargs: {column: stray_date}
    severity: warning
    meta: {in_words: true, remedy: Such readouts were set aside. Correct the date in the file.}

  - description: no entry is dated ahead of the readouts
    type: expect_column_values_to_be_null
    kwargs: {column: entry_ahead}
    severity: warning
    meta:
      in_words: true
      remedy: >
        Such entries do not count until the readouts get there. Correct the date, or leave planned
        work out with fleet.event_filter.

  - description: an id keeps its zeros and its letter case
    type: expect_column_values_to_be_null
    kwargs: {column: respelled_id}
    severity: warning
    meta: {in_words: true, remedy: "If these are different assets, give them ids that differ more."}

  - description: no two assets have nearly one id
    type: expect_column_values_to_be_null
    kwargs: {column: similar_ids}
    severity: warning
    meta:
      in_words: true
      remedy: >
        They report different values at one time, so they count as two assets. If they are one,
        withdraw the file and export the ids as text.

  - description: the log covers the time of the readouts
    type: expect_column_values_to_be_null
    kwargs: {column: gap_in_the_log}
    severity: warning
    meta: {in_words: true, remedy: Nothing was learned from that time. Add the log for it.}
