models:
  - name: ml_model
    description: One row. The trained model as text, with its calibration, scales and prior.
  - name: ml_held_out_scores
    description: One row for each training moment, scored by a model that never saw its asset.
  - name: ml_scores
    description: One row for each scored moment, with class probabilities and remaining life.
  - name: ml_reasons
    description: One row for each asset and signal that is among those raising its risk most.
  - name: ml_importance
    description: One row for each input of the model.
  - name: ml_cost_resamples
    description: One row for each bootstrap resample of a model's assets in a split.
