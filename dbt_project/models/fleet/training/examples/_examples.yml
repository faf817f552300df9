models:
  - name: int_cutoffs
    description: >
      One row for each time up to which a model may learn. Cutoff 0 takes all the data. The others
      are the forward test's or, in a replay, the replay's.
    config: {meta: {grain: [cutoff]}}

  - name: int_known_lives
    description: One row for each cutoff and life of a training asset, as it was known by then.
    config: {meta: {grain: [cutoff, asset_id, life]}}

  - name: int_asset_folds
    description: One row for each cutoff and training asset, with its fold. The reserve is fold 1.
    config: {meta: {grain: [cutoff, asset_id]}}

  - name: int_training_points
    description: One row for each cutoff and readout that is learned from, with its outcome by then.
    config: {meta: {grain: [cutoff, asset_id, readout_number]}}

  - name: int_validation_points
    description: One row for each labelled validation asset; these correct the benchmark's prior.
    config: {meta: {grain: [asset_id]}}

  - name: int_reviewed_lives
    description: One row for each cutoff and life before it, and for each life after the first cutoff.
    config: {meta: {grain: [cutoff, is_later, asset_id, life]}}

  - name: int_reviews
    description: >
      One row for each of those lives that was drawn and each review of it, with the latest readout
      and what happened until the next review; and one for the time before its first review.
    config: {meta: {grain: [cutoff, is_later, asset_id, life, reviewed_at]}}
