name: wearhouse
profile: wearhouse
require-dbt-version: [">=1.11.0", "<1.12.0"]

flags:
  send_anonymous_usage_stats: false

on-run-start: "{{ start_run() }}"
on-run-end: "{{ finish_run(results) }}"

models:
  wearhouse:
    +materialized: table
    +pre-hook: "{{ require_current_parents() }}"
    +post-hook: "{{ stamp_model() }}"
    comparison:
      +materialized: study
      +tags: [study]
      +meta: {plan: comparison_plan}
    ensembles:
      +materialized: study
      +tags: [study]
      +meta: {plan: symbolic_plan}
