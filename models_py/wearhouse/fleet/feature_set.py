"""The features that the deployed model may use, and their values as a table."""

from collections.abc import Sequence

import pyarrow as pa

from wearhouse.arrays import list_column
from wearhouse.features.calculators import Calculator, resolve_calculators
from wearhouse.fleet.windows import ReadBatches, WindowFeature, window_features
from wearhouse.settings.fleet import FleetSettings
from wearhouse.settings.root import Settings

# The mean of a window of one readout is that readout's value.
_LATEST = Calculator.from_label("mean")


def candidate_features(input_columns: pa.Table, fleet: FleetSettings) -> list[WindowFeature]:
    calculators = resolve_calculators(fleet.features)
    features = [WindowFeature("readout_time", _LATEST, 1), WindowFeature("elapsed", _LATEST, 1)]
    for column in input_columns.sort_by("number").to_pylist():
        if column["kind"] != "attribute":
            level = column["column_name"]
            series = f"rate_{column['number']}" if column["kind"] == "counter" else level
            features.append(WindowFeature(level, _LATEST, 1))
            features += [
                WindowFeature(series, calculator, size)
                for size in fleet.window_sizes
                for calculator in calculators
            ]
    return features


def describe_features(features: Sequence[WindowFeature]) -> pa.Table:
    return pa.table(
        {
            "position": pa.array(range(1, len(features) + 1), pa.int32()),
            "series": pa.array([f.series for f in features], pa.string()),
            "calculator": pa.array([f.calculator.label for f in features], pa.string()),
            "window_size": pa.array([f.window_size for f in features], pa.int32()),
        }
    )


def described_features(table: pa.Table) -> list[WindowFeature]:
    return [
        WindowFeature(row["series"], Calculator.from_label(row["calculator"]), row["window_size"])
        for row in table.sort_by("position").to_pylist()
    ]


def feature_table(
    read: ReadBatches, moments: pa.Table, selected: pa.Table, settings: Settings
) -> pa.Table:
    """The moments with a list column `features`, in which an unknown value is NULL."""
    values = window_features(read, moments, described_features(selected), settings)
    return moments.append_column("features", list_column(values))
