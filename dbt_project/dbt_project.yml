name: wearhouse
profile: wearhouse
require-dbt-version: [">=1.11.0", "<1.12.0"]

flags:
  send_anonymous_usage_stats: false

on-run-start: "{{ config(enabled=in_workspace()) }} {{ record_start() }}"
on-run-end: "{{ config(enabled=in_workspace()) }} {{ record_end(results) }}"

# The analyses read every part. `wearhouse sql` runs them by itself.
analysis-paths:
  - >-
    {{ 'analyses' if '.wearhouse/' in target.path and var('wearhouse_fleet', true)
    and var('wearhouse_comparison', true) and var('wearhouse_snapshots', true) else 'none' }}

# The stages are in docs/architecture.md. This file cannot call macros, so the conditions of
# `in_workspace` and `has_part` are spelled out here.
models:
  wearhouse:
    +materialized: table
    inputs:
      workspace:
        +enabled: &in_workspace "{{ '.wearhouse/' in target.path }}"
      host:
        +enabled: "{{ '.wearhouse/' not in target.path }}"
    fleet:
      +enabled: "{{ var('wearhouse_fleet', true) }}"
      checks:
        input_checks: &stops_on_an_error
          +post-hook: {sql: "{{ require_passed(this) }}", transaction: false}
      quality:
        prepared_checks: *stops_on_an_error
      training:
        model: &only_in_a_whole_run
          +pre-hook: "{{ require_whole_run() }}"
      comparison:
        <<: *only_in_a_whole_run
        +enabled: >-
          {{ '.wearhouse/' in target.path
          and var('wearhouse_fleet', true) and var('wearhouse_comparison', true) }}
    snapshots:
      +enabled: "{{ '.wearhouse/' in target.path and var('wearhouse_snapshots', true) }}"
      tables:
        snapshot_checks: *stops_on_an_error
      rules: *only_in_a_whole_run
      study:
        <<: *only_in_a_whole_run
        +enabled: >-
          {{ '.wearhouse/' in target.path
          and var('wearhouse_snapshots', true) and var('wearhouse_symbolic_study', true) }}
    replay:
      <<: *only_in_a_whole_run
      +enabled: "{{ '.wearhouse/' in target.path and var('replay_from', none) is not none }}"
    publishing:
      +enabled: *in_workspace
      published: *only_in_a_whole_run

data_tests:
  wearhouse:
    every_grain_holds:
      +enabled: "{{ var('wearhouse_test_grains', false) }}"
    no_file_was_rejected:
      +enabled: *in_workspace

unit_tests:
  wearhouse:
    +enabled: "{{ '.wearhouse/' in target.path and target.type == 'duckdb' }}"
