selectors:
  - name: compare
    description: The whole project, with the studies switched on.
    definition: {method: package, value: wearhouse}
  - name: replay
    description: What the list would have said from the time in the variable `replay_from` on.
    definition:
      union:
        - {method: fqn, value: ledger, indirect_selection: cautious}
        - {method: fqn, value: replay_published, parents: true, indirect_selection: cautious}
  - name: refresh
    description: The whole project, scoring with the deployed model.
    definition: {method: package, value: wearhouse}
