selectors:
  - name: compare
    description: The whole project, with the studies switched on.
    definition: {method: package, value: wearhouse}
  - name: refresh
    description: The whole project, scoring with the deployed model.
    definition: {method: package, value: wearhouse}
