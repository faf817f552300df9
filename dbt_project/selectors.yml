selectors:
  - name: compare
    description: The whole project, with the studies switched on.
    definition: {method: package, value: wearhouse}
  - name: replay
    description: What the list would have said from the time in the variable `replay_from` on.
    definition:
      union:
        - {method: fqn, value: no_file_was_rejected, parents: true}
  - name: score
    description: >
      A refresh without the training stage, and without the views whose SQL no data can change.
      It stops if the settings or the code have changed, or if a new model is due.
    definition:
      union:
        - {method: package, value: wearhouse}
        - exclude: [{method: fqn, value: wearhouse.fleet.training}, {method: tag, value: static}]
  - name: refresh
    description: The whole project, scoring with the deployed model.
    definition: {method: package, value: wearhouse}
