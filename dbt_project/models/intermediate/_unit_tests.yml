# Fixtures are SQL, and the column macros are overridden, so that these run in any workspace.
unit_tests:
  - name: readouts_meet_their_outcome_and_attributes
    model: int_readouts_merged
    overrides:
      macros: {signal_numbers: [1], attribute_numbers: [1]}
    given:
      - input: ref('stg_readouts')
        format: sql
        rows: from (values ('a', 1, 5), ('b', 2, 6)) t(asset_id, readout_time, signal_1)
      - input: ref('int_assets')
        format: sql
        rows: >
          from (values ('a', 'north', 'train', 9, true), ('b', null, 'test', null, false))
          t(asset_id, attribute_1, split, observed_until, was_repaired)
    expect:
      format: sql
      rows: >
        from (values ('a', 1, 5, 'north', 'train', 9, true), ('b', 2, 6, null, 'test', null, false))
        t(asset_id, readout_time, signal_1, attribute_1, split, observed_until, was_repaired)

  - name: gaps_fill_linearly_in_time_then_forward_and_never_backward
    model: int_readouts_filled
    overrides:
      macros: {signal_numbers: [1]}
    given:
      - input: ref('int_readouts_merged')
        format: sql
        rows: >
          from (values ('a', 0, null), ('a', 1, 10::double), ('a', 2, null), ('a', 5, 50),
          ('a', 6, null), ('b', 7, null)) t(asset_id, readout_time, signal_1)
    expect:
      format: sql
      rows: >
        from (values ('a', 0, null, []), ('a', 1, 10::double, []), ('a', 2, 20, [1]),
        ('a', 5, 50, []), ('a', 6, 50, [1]), ('b', 7, null, []))
        t(asset_id, readout_time, signal_1, filled_signals)

  - name: a_fall_is_a_reset_and_gauges_are_left_alone
    model: int_counters_decumulated
    overrides:
      macros: {signal_numbers: [1, 2], counter_numbers: [1]}
    given:
      - input: ref('int_readouts_filled')
        format: sql
        rows: >
          from (values ('a', 1, 10, 7, []), ('a', 3, 16, 5, [2]), ('a', 4, 2, 3, []))
          t(asset_id, readout_time, signal_1, signal_2, filled_signals)
    expect:
      format: sql
      rows: >
        from (values ('a', 1, 1, null, 10, 7, null, [], 0), ('a', 2, 3, 2, 16, 5, 6, [2], 1),
        ('a', 3, 4, 1, 2, 3, null, [], 0))
        t(asset_id, readout_number, readout_time, elapsed, signal_1, signal_2, increment_1,
        filled_signals, filled_cells)

  - name: a_rate_is_an_increment_over_the_time_it_took
    model: int_readouts_prepared
    overrides:
      macros: {counter_numbers: [1]}
    given:
      - input: ref('int_counters_decumulated')
        format: sql
        rows: from (values ('a', 2, 6), ('a', 1, null)) t(asset_id, elapsed, increment_1)
      - input: ref('int_assets')
        format: sql
        rows: from (values ('a', 'train')) t(asset_id, split)
    expect:
      format: sql
      rows: >
        from (values ('a', 2, 6, 3::double, 'train'), ('a', 1, null, null, 'train'))
        t(asset_id, elapsed, increment_1, rate_1, split)

  - name: bounds_are_inclusive_and_a_censored_tail_has_no_class
    model: int_readouts_labelled
    given:
      - input: ref('classes')
        format: sql
        rows: >
          from (values (0, 48, 'inf'::double), (1, 6, 48), (2, '-inf'::double, 6))
          t(class, more_than, up_to)
      - input: ref('int_readouts_merged')
        format: sql
        rows: >
          select *, 'train' as split, 64.4::double as observed_until
          from (values ('a', 16.2::double, true), ('a', 16.4, true), ('a', 58.4, true),
          ('b', 16.4, false), ('b', 16.6, false)) t(asset_id, readout_time, was_repaired)
    expect:
      format: sql
      rows: >
        from (values ('a', 'train', 16.2::double, true, 1, 48.2::double, 0),
        ('a', 'train', 16.4, true, 2, 48, 1), ('a', 'train', 58.4, true, 3, 6, 2),
        ('b', 'train', 16.4, false, 1, 48, 0), ('b', 'train', 16.6, false, 2, 47.8, null))
        t(asset_id, split, readout_time, was_repaired, readout_number, time_left, actual_class)

  - name: the_latest_readout_always_ends_a_window
    model: int_windows_indexed
    given:
      - input: ref('settings')
        format: sql
        rows: select [2, 4] as window_sizes, 2 as stride
      - input: ref('int_readouts_labelled')
        format: sql
        rows: >
          select *, 'train' as split
          from (values ('a', 1, 0), ('a', 2, 0), ('a', 3, 1), ('a', 4, 2), ('a', 5, 3), ('b', 1, 0))
          t(asset_id, readout_number, actual_class)
    expect:
      format: sql
      rows: >
        from (values ('a', 'train', 2, 3, 1, 2), ('a', 'train', 2, 5, 3, 4),
        ('a', 'train', 4, 5, 3, 2), ('b', 'train', 2, 1, 0, 1))
        t(asset_id, split, window_size, last_readout, actual_class, first_readout)

  - name: the_cheapest_class_wins_over_the_likeliest
    model: int_decisions
    given:
      - input: ref('ml_scores')
        format: sql
        rows: >
          select 'a' as asset_id, 1 as readout_number,
          [0.75, 0.25]::double[] as probabilities
      - input: ref('cost_matrix')
        format: sql
        rows: >
          from (values (0, 0, 0::double), (0, 1, 8), (1, 0, 200), (1, 1, 0))
          t(actual_class, predicted_class, cost)
    expect:
      format: sql
      rows: >
        select 'hazard' as model, [0.75, 0.25]::double[] as probabilities,
        'a' as asset_id, 1 as readout_number, 1 as predicted_class,
        0.25::double as failure_risk, 50::double as expected_cost_of_waiting,
        44::double as expected_saving

  - name: an_alarm_is_a_run_of_flags_and_false_if_it_starts_early
    model: int_replays
    given:
      - input: ref('int_age_policy')
        format: sql
        rows: select 30 as from_age
      - input: ref('int_held_out_decisions')
        format: sql
        rows: >
          select *, 'a' as asset_id, true as is_replayed, true as was_repaired,
          10 * readout_number as readout_time
          from (values (1, 90, 0, 4), (2, 80, 0, 4), (3, 70, 0, 0), (4, 40, 1, 0), (5, 5, 4, 4))
          t(readout_number, time_left, actual_class, predicted_class)
    expect:
      format: sql
      rows: >
        select *, 'a' as asset_id, true as was_repaired
        from (values ('model', 5, 1, 90), ('age_only', 40, 1, 70), ('run_to_failure', null, 0, 0))
        t(policy, lead_time, false_alarms, life_after_first_alarm)
