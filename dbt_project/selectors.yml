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
    description: A refresh without the training stage. It stops if the model or its evidence is stale.
    definition:
      union:
        - {method: package, value: wearhouse}
        - exclude: [{method: fqn, value: wearhouse.fleet.training}]
  - name: refresh
    description: The whole project, scoring with the deployed model.
    definition: {method: package, value: wearhouse}
