models:
  - name: snapshots
    description: One row for each row of the snapshot files, with the derived columns.
    config:
      meta:
        grain: [snapshot_id]
        other_columns: "A column of the user's files, or one that the settings derive."
    columns:
      - {name: snapshot_id, description: "The row's place over all files, counted from 1."}
      - {name: file, description: The file that it came from.}
      - {name: split, description: "train or test in the symbolic study. Rules use five folds."}

  - name: class_counts
    description: One row for each target; each class of a column is a target against the rest.
    config: {meta: {grain: [target]}}
    columns:
      - {name: target, description: "A flag's name, or column=value."}
      - {name: positives, description: Rows of this class.}
      - {name: negatives, description: Labelled rows of any other class.}
      - {name: unlabelled, description: Rows with no value in this column.}
      - {name: rarer_class, description: The smaller of positives and negatives.}

  - name: snapshot_statistics
    description: One row for each input, derived column and target column. Words count as their codes.
    config: {meta: {grain: [name]}}
    columns:
      - {name: name, description: The column's name.}
      - {name: role, description: "input, derived, target, id or ignored."}
      - {name: known_cells, description: Rows that have a value.}
      - {name: missing_share, description: Share of rows that have none.}
      - {name: mean, description: "The mean, to seven digits."}
      - {name: standard_deviation, description: "The sample standard deviation, to seven digits."}
      - {name: minimum, description: Smallest value.}
      - {name: lower_quartile, description: The 25% quantile.}
      - {name: median, description: The 50% quantile.}
      - {name: upper_quartile, description: The 75% quantile.}
      - {name: maximum, description: Largest value.}

  - name: snapshot_outliers
    description: One row for each input and derived column, with its outliers by the box-plot rule.
    config: {meta: {grain: [name]}}
    columns:
      - {name: name, description: The column's name.}
      - {name: lower_fence, description: The lower quartile less 1.5 interquartile ranges.}
      - {name: upper_fence, description: The upper quartile plus 1.5 interquartile ranges.}
      - {name: lower_whisker, description: Smallest value inside the fences.}
      - {name: upper_whisker, description: Largest value inside the fences.}
      - {name: outliers_below, description: Rows under the lower fence.}
      - {name: outliers_above, description: Rows over the upper fence.}

  - name: snapshot_correlations
    description: One row for each ordered pair of inputs, derived columns and target columns.
    config: {meta: {grain: [name, other_name]}}
    columns:
      - {name: name, description: The column's name.}
      - {name: other_name, description: The second column's name.}
      - {name: correlation, description: "Pearson's r where both are known; NULL for a constant."}

  - name: int_snapshots_derived
    description: One row for each snapshot, with derived columns. One that cannot be computed is NULL.
    config: {meta: {grain: [snapshot_id]}}

  - name: int_snapshot_variables
    description: One row for each snapshot, as a list of numbers (inputs, derived, targets) and a split.
    config: {meta: {grain: [snapshot_id]}}

  - name: int_snapshot_values
    description: One row for each snapshot and variable.
    config: {meta: {grain: [snapshot_id, variable]}}

  - name: int_snapshot_targets
    description: One row for each target, with the variable and code that make a row positive.
    config: {meta: {grain: [target]}}

  - name: int_snapshot_summaries
    description: One row for each numeric input in all loads and in the latest, with its median and spread.
    config: {meta: {grain: [loads, number]}}

  - name: snapshot_checks
    description: One row for each expectation on the snapshots. An error stops the search for rules.
    config: {meta: {grain: [table_name, check_name]}}
