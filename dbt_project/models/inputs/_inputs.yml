models:
  - name: this_run
    description: One row, with what Python cannot ask dbt, such as the mode and a host's settings.
    config: {meta: {grain: []}}

  - name: ledger
    description: >
      One row for each content that an input file has had; in a host, for each of its relations.
      Building it checks them, and leaves their rows in the source `wearhouse_raw`.
    config: {meta: {grain: [load_id]}}

  - name: settings
    description: One row, with the validated settings and the cache keys. A failed check of the inputs stops it.
    config: {meta: {grain: []}}

  - name: host_readouts
    description: The rows of the relation in the var `wearhouse_readouts`, whatever their grain.

  - name: host_events
    description: The rows of the relation in the var `wearhouse_events`, whatever their grain.

  - name: host_attributes
    description: The rows of the relation in the var `wearhouse_attributes`, whatever their grain.

  - name: host_outcomes
    description: The rows of the relation in the var `wearhouse_outcomes`, whatever their grain.

  - name: host_actions
    description: The rows of the relation in the var `wearhouse_actions`, whatever their grain.
