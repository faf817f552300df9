models:
  - name: replay_scores
    description: One row for each row of `int_reviews`, with its risks.
    config: {meta: {grain: [cutoff, is_later, asset_id, life, reviewed_at]}}

  - name: replay_reviews
    description: One row for each life and review of the replay, with the decision.
    config: {meta: {grain: [cutoff, is_later, asset_id, life, reviewed_at]}}

  - name: replay_published
    description: One row for each table that the replay put into results.duckdb.
    config: {meta: {grain: [table_name]}}

  - name: replay_decisions
    description: One row for each review of the latest `wearhouse replay` and each asset then in service.
    config:
      meta:
        grain: [reviewed_at, asset_id]
        other_columns: Probability of a repair within this horizon.
    columns:
      - {name: reviewed_at, description: Time of the review.}
      - {name: asset_id, description: "The asset's id, as text."}
      - {name: component, description: NULL for a fleet without components.}
      - {name: is_due, description: True if the list would have said to act at this review.}
      - {name: remaining_life, description: "Expected time to the repair, up to fleet.max_remaining_life."}
      - {name: remaining_life_low, description: Lower end of its 80% interval.}
      - {name: remaining_life_high, description: Upper end of its 80% interval.}
      - {name: trained_at, description: The model knew only what had happened by this time.}
