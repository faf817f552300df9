models:
  - name: ml_candidate
    description: >
      Trains a new version if one is due. For its trial, one row for each review of that version and
      of the deployed one, which are both scored on the same reserved assets.
  - name: ml_model
    description: One row. The deployed model as text, with its calibration, scales and prior.
  - name: ml_scores
    description: One row for each asset, with the trees' outputs and the reasons at its latest readout.
    config: &with_the_model
      meta: {also_depends_on: (select scoring_key from ml_model)}
  - name: ml_benchmark_scores
    description: One row for each validation and test asset, with class probabilities at its cut.
    config: *with_the_model
  - name: ml_curves
    description: One row for each asset, with its survival curve from the review on.
    config:
      meta:
        also_depends_on: >
          (select scoring_key from ml_model), (select now from int_calendar),
          (select if(deploy = 'hazard', null, (deploy, comparison_fingerprint)) from settings)
  - name: ml_trend_scores
    description: One row for each recent readout of the assets at the top of the work list.
  - name: ml_importance
    description: One row for each input of the model.
  - name: ml_cost_resamples
    description: One row for each bootstrap resample of a model's assets in a split.
