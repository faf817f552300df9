{{ best_limits(ref('ml_review_scores'), 'cutoff') }}
