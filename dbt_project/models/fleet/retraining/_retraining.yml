models:
  - name: ml_training_due
    description: One row, with the reason to train a new model if there is one.
    config: {meta: {grain: []}}
