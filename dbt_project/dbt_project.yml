name: wearhouse
profile: wearhouse
require-dbt-version: [">=1.11.0", "<1.12.0"]

flags:
  send_anonymous_usage_stats: false

on-run-start: "{{ start_run() }}"
on-run-end: "{{ finish_run(results) }}"

unit_tests:
  wearhouse:
    +enabled: "{{ target.type == 'duckdb' }}"

models:
  wearhouse:
    +materialized: table
    comparison:
      +tags: [study]
      +meta: {plan: comparison_plan}
    evidence:
      +meta: {kept_while: "(select scoring_key from ml_model), (select evidence_key from settings)"}
    replay:
      +enabled: "{{ var('replay_from', none) is not none }}"
    ensembles:
      +tags: [study]
      +meta: {plan: symbolic_plan}
