models:
  - name: ml_selected_features
    description: One row for each window feature that the model uses, chosen on training assets.
  - name: ml_features
    description: One row for each moment that is trained on or scored, with the selected features.
  - name: ml_model
    description: One row. The trained model, as text.
  - name: ml_probabilities
    description: One row for each scored moment, with each class's probability.
  - name: ml_cost_resamples
    description: One row for each bootstrap resample of a model's assets in a split.
