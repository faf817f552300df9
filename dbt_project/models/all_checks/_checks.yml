models:
  - name: data_checks
    description: One row for each expectation that was run.
    config: {meta: {grain: [stage, table_name, check_name]}}
    columns:
      - {name: stage, description: input or prepared.}
      - {name: table_name, description: "The table checked, which is also the suite's name."}
      - {name: check_name, description: "What is expected, in words."}
      - {name: expectation, description: The Great Expectations type.}
      - {name: status, description: "passed, warning or error. An error stops the build."}
      - {name: failing_rows, description: Rows that break the expectation.}
      - {name: examples, description: The first few of those rows.}
      - {name: summary, description: "The finding and its remedy, in one line."}
