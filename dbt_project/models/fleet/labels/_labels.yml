models:
  - name: int_current_reviews
    description: One row for each asset, with the time of the present review and how long it has been quiet.
    config: {meta: {grain: [asset_id]}}

  - name: int_asset_totals
    description: One row for each asset, with counts of its labelled readouts and its latest life's end.
    config: {meta: {grain: [asset_id]}}

  - name: int_assets
    description: One row for each asset with a readout, with its split, outcome and attributes.
    config: {meta: {grain: [asset_id]}}

  - name: int_readouts_labelled
    description: >
      One row for each readout, with its class by time left before the repair.
      The class is NULL where a censored life was not watched for the longest horizon, and where a
      readout came too late to warn.
    config: {meta: {grain: [asset_id, readout_time]}}

  - name: int_readouts_merged
    description: One row for each readout, beside its asset's outcome and attributes.
    config: {meta: {grain: [asset_id, readout_time]}}

  - name: int_asset_cuts
    description: >
      One row for each asset with a readout of known class: the one, drawn by the seed, at which it
      is scored when it is held out or cross-validated.
    config: {meta: {grain: [asset_id]}}

  - name: int_scoring_points
    description: One row for each asset's latest readout, and for each held-out asset's cut.
    config: {meta: {grain: [asset_id, readout_number]}}

  - name: int_evaluations
    description: One row for each validation or test asset whose class is known.
    config: {meta: {grain: [asset_id]}}

  - name: int_windows_indexed
    description: >
      One row for each window, as the numbers of its first and last readout. An asset too short for
      any window has one partial window of the smallest size.
    config: {meta: {grain: [asset_id, window_size, last_readout]}}
