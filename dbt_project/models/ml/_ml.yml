models:
  - name: ml_candidate
    description: >
      Trains a new version if one is due. One row for each readout of the reserved assets, as that
      version scores it, and one as the deployed version does.
  - name: ml_model
    description: One row. The deployed model as text, with its calibration, scales and prior.
  - name: ml_held_out_scores
    description: One row for each training moment, scored by a model that never saw its asset.
  - name: ml_scores
    description: One row for each scored moment, with class probabilities, remaining life and reasons.
    config:
      meta: {also_depends_on: (select scoring_key from ml_model)}
  - name: ml_trend_scores
    description: One row for each recent readout of the assets at the top of the work list.
  - name: ml_importance
    description: One row for each input of the model.
  - name: ml_cost_resamples
    description: One row for each bootstrap resample of a model's assets in a split.
