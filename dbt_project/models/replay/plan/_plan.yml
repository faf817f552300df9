models:
  - name: replay_plan
    description: One row, with the first review and the number of reviews.
    data_tests: [one_row_per: {arguments: {key: []}}]

  - name: replay_situations
    description: >
      One row for each review, with the failures known by then; or for each review and signal, with
      its median and spread, where drift retrains.
    data_tests: [one_row_per: {arguments: {key: [reviewed_at, number]}}]

  - name: replay_trainings
    description: One row for each model that the replay trains.
    data_tests: [one_row_per: {arguments: {key: [cutoff]}}]
