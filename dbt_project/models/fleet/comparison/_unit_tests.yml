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
