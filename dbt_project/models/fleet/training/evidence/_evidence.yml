models:
  - name: cross_validation
    description: >
      One row. The hazard model on training assets, each scored by a model that never saw it, and
      averaged over its readouts.
    config: {meta: {grain: []}}
    columns:
      - {name: assets, description: Assets with a readout of known class.}
      - {name: cost_per_asset, description: The model's cost.}
      - {name: constant_cost_per_asset, description: The better constant policy's cost.}
      - {name: saving_standard_error, description: "Of the difference between the two, over assets."}
      - {name: beats_constant_policy, description: True when the saving is over 1.645 standard errors.}
      - {name: remaining_life_rmse, description: "Root mean squared error of the capped life, allowing for censoring."}
      - {name: interval_coverage, description: Share of lives inside the 80% interval.}

  - name: ml_held_out_scores
    description: One row for each training point, scored by a model that never saw its asset.
    config: {meta: {grain: [asset_id, readout_number]}}

  - name: ml_review_scores
    description: One row for each row of `int_reviews` when the model was trained, with its risks.
    config: {meta: {grain: [cutoff, is_later, asset_id, life, reviewed_at]}}

  - name: int_held_out_decisions
    description: One row for each training point, with the class of least expected cost out of fold.
    config: {meta: {grain: [asset_id, readout_number]}}

  - name: int_policy_limits
    description: One row for each cutoff and fold, with the hazard and the age past which to replace.
    config: {meta: {grain: [cutoff, fold]}}

  - name: int_policy_costs
    description: One row for each policy, in the backtest and in the forward test.
    config: {meta: {grain: [is_later, policy]}}

  - name: int_caution
    description: One row, with the first reason to distrust the list, if there is one.
    config: {meta: {grain: []}}

  - name: backtest
    description: >
      One row for each policy, followed at every review through the training assets' lives. Each life
      is judged by a model and a limit that never saw it. Where lives are sampled, counts are estimates.
    config: {meta: {grain: [policy]}}
    columns:
      - &policy {name: policy, description: "model (follow the list), age_only, run_to_failure or perfect_foresight."}
      - &cost_rate {name: cost_rate, description: Cost for each asset and unit of running time.}
      - &cost_rate_low {name: cost_rate_low, description: Lower end of the 95% interval of cost_rate.}
      - &cost_rate_high {name: cost_rate_high, description: Upper end of the 95% interval of cost_rate.}
      - &cost_per_asset_year {name: cost_per_asset_year, description: The same for a year. NULL where the unit of time is not known.}
      - &cost_per_asset_year_low {name: cost_per_asset_year_low, description: Lower end of the 95% interval of cost_per_asset_year.}
      - &cost_per_asset_year_high {name: cost_per_asset_year_high, description: Upper end of the 95% interval of cost_per_asset_year.}
      - &saving_rate {name: saving_rate, description: "This policy's cost_rate less the model's: what following the list saves against it."}
      - &saving_rate_low {name: saving_rate_low, description: Lower end of the 95% interval of saving_rate.}
      - &saving_rate_high {name: saving_rate_high, description: Upper end of the 95% interval of saving_rate.}
      - &failures {name: failures, description: Lives that ended in a failure.}
      - &failures_caught {name: failures_caught, description: Those that the policy would have replaced in time.}
      - &failures_caught_low {name: failures_caught_low, description: Lower end of the 95% interval of failures_caught.}
      - &failures_caught_high {name: failures_caught_high, description: Upper end of the 95% interval of failures_caught.}
      - &failures_missed {name: failures_missed, description: Those that it would not have.}
      - &failures_missed_low {name: failures_missed_low, description: Lower end of the 95% interval of failures_missed.}
      - &failures_missed_high {name: failures_missed_high, description: Upper end of the 95% interval of failures_missed.}
      - &planned_replacements {name: planned_replacements, description: "Lives that it would have replaced, caught failures included."}
      - &logged_replacements
        name: logged_replacements
        description: Replacements in the log that stay under this policy. The rates include their price.
      - &needless_calls {name: needless_calls, description: Replacements of lives that ran on for more than the longest horizon and one review.}
      - &needless_calls_low {name: needless_calls_low, description: Lower end of the 95% interval of needless_calls.}
      - &needless_calls_high {name: needless_calls_high, description: Upper end of the 95% interval of needless_calls.}
      - &total_cost {name: total_cost, description: The price of the missed failures and of the policy's own replacements.}
      - &life_thrown_away_per_asset {name: life_thrown_away_per_asset, description: "Running time seen after a replacement, on average over all lives."}
      - &from_age {name: from_age, description: The age past which age_only replaces. NULL if no age pays.}
      - {name: assets, description: "Lives followed, an asset counting once for each."}
      - {name: median_lead_time, description: "Median time from the call to the failure, for those caught."}
      - {name: median_lead_time_low, description: Lower end of the 95% interval of median_lead_time.}
      - {name: median_lead_time_high, description: Upper end of the 95% interval of median_lead_time.}
      - {name: false_alarms_per_asset, description: Needless calls over lives.}

  - name: forward_test
    description: >
      One row for each policy, followed through the last quarter of the time under a model trained on
      what came before. Empty without dates, or with too few failures before.
    config: {meta: {grain: [policy]}}
    columns: &followed_columns
      - *policy
      - *cost_rate
      - *cost_rate_low
      - *cost_rate_high
      - *cost_per_asset_year
      - *cost_per_asset_year_low
      - *cost_per_asset_year_high
      - *saving_rate
      - *saving_rate_low
      - *saving_rate_high
      - *failures
      - *failures_caught
      - *failures_caught_low
      - *failures_caught_high
      - *failures_missed
      - *failures_missed_low
      - *failures_missed_high
      - *planned_replacements
      - *logged_replacements
      - *needless_calls
      - *needless_calls_low
      - *needless_calls_high
      - *total_cost
      - *life_thrown_away_per_asset
      - *from_age
      - {name: lives, description: Lives followed.}
      - {name: median_warning, description: "Median time from the call to the failure, for those caught."}
      - {name: median_warning_low, description: Lower end of the 95% interval of median_warning.}
      - {name: median_warning_high, description: Upper end of the 95% interval of median_warning.}
      - {name: first_review, description: When it began.}

  - name: replay_costs
    description: One row for each policy in the latest `wearhouse replay`.
    columns: *followed_columns
    config:
      meta:
        grain: [policy]
        other_columns: When the replay was run. A later build or refresh does not update it.

  - name: calibration
    description: One row for each horizon and band of risk, out of fold.
    config: {meta: {grain: [horizon, risk_from]}}
    columns:
      - {name: horizon, description: The horizon.}
      - {name: risk_from, description: The band's lower edge.}
      - {name: readouts, description: Readouts in the band whose outcome at this horizon is known.}
      - {name: predicted_risk, description: Their mean predicted risk.}
      - {name: observed_share, description: The share that were repaired within the horizon.}
