unit_tests:
  - name: two_votes_win_and_three_different_ones_give_the_lowest
    model: comparison_votes
    given:
      - input: ref('settings')
        format: sql
        rows: select ['a', 'b', 'c'] as voters
      - input: ref('comparison_scores')
        format: sql
        rows: >
          select 'held_out' as protocol, 's' as strategy, 1 as readout_number, null as reason,
          [0.5, 0.25, 0.25]::double[] as probabilities, *
          from (values ('x', 'a', [0, 0, 1]::double[]), ('x', 'b', [0, 0, 1]), ('x', 'c', [1, 0, 0]),
          ('y', 'a', [0, 0, 1]), ('y', 'b', [0.3, 0.4, 0.3]), ('y', 'c', [0.4, 0.3, 0.3]),
          ('y', 'other', [0, 1, 0])) t(asset_id, algorithm, own_probabilities)
    expect:
      format: sql
      rows: >
        select 'held_out' as protocol, 's' as strategy, 1 as readout_number,
        [0.5, 0.25, 0.25]::double[] as probabilities, *
        from (values ('x', 2, 2), ('y', 0, 2)) t(asset_id, hard_class, soft_class)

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
