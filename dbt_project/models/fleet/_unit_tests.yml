# Fixtures are SQL, and the column macros are overridden, so that these run in any workspace.
unit_tests:
  - name: gaps_fill_linearly_in_time_then_forward_and_never_backward
    model: int_gaps_filled
    overrides:
      macros: {signal_numbers: [1], is_touched: "true", setting: null}
    given:
      - {input: ref('settings'), format: sql, rows: select 1}
      - {input: ref('int_readouts_resampled'), format: sql, rows: select 1}
      - input: ref('int_readouts_latest')
        format: sql
        rows: >
          from (values ('a', 0, null), ('a', 1, 10::double), ('a', 2, null), ('a', 5, 50),
          ('a', 6, null), ('a', 7, null), ('a', 8, 3), ('b', 7, null))
          t(asset_id, readout_time, signal_1)
      - input: ref('int_readouts_indexed')
        format: sql
        rows: >
          select unnest(['a', 'b']) as asset_id, range as readout_time, 1 + range // 7 as life
          from range(9)
    expect:
      format: sql
      rows: >
        from (values ('a', 2, 20::double, [1]), ('a', 6, 50, [1]))
        t(asset_id, readout_time, signal_1, filled_signals)

  - name: counters_get_steps_and_gauges_are_left_alone
    model: int_counters_decumulated
    overrides:
      macros: {counter_numbers: [1]}
    given:
      - input: ref('int_readouts_filled')
        format: sql
        rows: >
          from (values ('a', 1, 1, 10, 7, []), ('a', 1, 3, 16, 5, [2]), ('a', 1, 4, 2, 3, []))
          t(asset_id, life, readout_time, signal_1, signal_2, filled_signals)
    expect:
      format: sql
      rows: >
        from (values ('a', 1, 1, null, 10, 7, null, [], 0),
        ('a', 1, 3, 2, 16, 5, 6, [2], 1), ('a', 1, 4, 1, 2, 3, -14, [], 0))
        t(asset_id, life, readout_time, elapsed, signal_1, signal_2, step_1,
        filled_signals, filled_cells)

  - name: a_fall_is_a_reset_and_a_rate_is_an_increment_over_its_time
    model: int_readouts_prepared
    overrides:
      macros: {counter_numbers: [1], setting: null}
    given:
      - input: ref('int_counters_decumulated')
        format: sql
        rows: from (values ('a', 2, 6), ('a', 1, -4)) t(asset_id, elapsed, step_1)
    expect:
      format: sql
      rows: >
        from (values ('a', 2, 6, 6, 3::double), ('a', 1, -4, null, null))
        t(asset_id, elapsed, step_1, increment_1, rate_1)

  - name: bounds_are_inclusive_and_a_censored_tail_has_no_class
    model: int_readouts_labelled
    given:
      - {input: ref('settings'), format: sql, rows: select null as calendar_seconds}
      - input: ref('classes')
        format: sql
        rows: >
          from (values (0, 48, 'inf'::double), (1, 6, 48), (2, '-inf'::double, 6))
          t(class, more_than, up_to)
      - input: ref('int_log_stretches')
        format: sql
        rows: >
          select true as has_readouts, '-inf'::double as logged_from, 'inf'::double as logged_until
      - input: ref('int_readouts_indexed')
        format: sql
        rows: >
          select *, 64.4::double as observed_until, if(asset_id = 'a', 'repair', null) as ending,
          if(asset_id = 'a', 64.4::double, null) as failed_at
          from (values ('a', 16.2::double), ('a', 16.4), ('a', 58.4), ('b', 16.4), ('b', 16.6))
          t(asset_id, readout_time)
    expect:
      format: sql
      rows: >
        select *, if(was_repaired, 'repair', null) as ending,
        if(was_repaired, 64.4::double, null) as failed_at, false as is_too_late,
        '-inf'::double as logged_from, 'inf'::double as logged_until, 64.4::double as observed_until
        from (values ('a', 16.2::double, true, 48.2::double, 0), ('a', 16.4, true, 48, 1),
        ('a', 58.4, true, 6, 2), ('b', 16.4, false, 48, 0), ('b', 16.6, false, 47.8, null))
        t(asset_id, readout_time, was_repaired, time_left, actual_class)

  - name: the_cheapest_class_wins_over_the_likeliest
    model: int_decisions
    given:
      - input: ref('ml_benchmark_scores')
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

  - name: the_latest_readout_always_ends_a_window
    model: int_windows_indexed
    given:
      - input: ref('settings')
        format: sql
        rows: select [2, 4] as window_sizes, 2 as stride
      - input: ref('int_readouts_labelled')
        format: sql
        rows: >
          select *, 'train' as split, 1 as life, readout_number as number_in_life
          from (values ('a', 1, 0), ('a', 2, 0), ('a', 3, 1), ('a', 4, 2), ('a', 5, 3), ('b', 1, 0))
          t(asset_id, readout_number, actual_class)
    expect:
      format: sql
      rows: >
        from (values ('a', 'train', 2, 3, 1, 2), ('a', 'train', 2, 5, 3, 4),
        ('a', 'train', 4, 5, 3, 2), ('b', 'train', 2, 1, 0, 1))
        t(asset_id, split, window_size, last_readout, actual_class, first_readout)
