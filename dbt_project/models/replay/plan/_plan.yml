models:
  - name: replay_plan
    description: One row, with the first review and the number of reviews.
    config: {meta: {grain: []}}

  - name: replay_situations
    description: >
      One row for each review, with the failures known by then; or for each review and signal, with
      its median and spread, where drift retrains.
    config: {meta: {grain: [reviewed_at, number]}}

  - name: replay_trainings
    description: One row for each model that the replay trains.
    config: {meta: {grain: [cutoff]}}
