selectors:
  - name: compare
    description: The whole project, with the studies switched on.
    definition: {method: package, value: wearhouse}
