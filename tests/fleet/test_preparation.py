"""The SQL models equal the pandas oracle, on random fleets and on real SCANIA rows."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from fleet import pandas_oracle as oracle
from wearhouse.pipeline.dbt import run_dbt
from workspaces import (
    COUNTERS,
    SHARED,
    SIGNALS,
    in_warehouse,
    make_workspace,
    needs_shared_data,
    random_fleet,
)

PREPARE = ["run", "--select", "+int_readouts_merged", "+int_windows_indexed", "+signal_quality"]
PREPARE += ["+int_readouts_prepared"]
IN_ORDER = "order by asset_id, readout_time"


def assert_prepared_like_the_oracle(workspace, readouts, signals, counters):
    readouts = readouts.sort_values(["vehicle_id", "time_step"], ignore_index=True)
    got = in_warehouse(workspace, f"from int_readouts_prepared {IN_ORDER}")
    filled = oracle.filled(readouts, signals)
    steps = oracle.increments(filled, counters)
    elapsed = filled.groupby("vehicle_id")["time_step"].diff()
    for number, name in enumerate(sorted(signals), 1):
        assert_allclose(got[f"signal_{number}"], filled[name], rtol=1e-12)
        if name in counters:
            assert_allclose(got[f"increment_{number}"], steps[name], atol=1e-4)
            assert_allclose(got[f"rate_{number}"], steps[name] / elapsed, atol=1e-3)
        else:
            assert f"increment_{number}" not in got
    was_filled = readouts[signals].isna() & filled[signals].notna()
    assert_array_equal(got["filled_cells"], was_filled.sum(axis=1))

    quality = in_warehouse(workspace, "signal_quality").set_index("signal")
    assert_allclose(quality.loc[signals, "missing_share"], readouts[signals].isna().mean())
    assert_allclose(quality.loc[signals, "mean"], filled[signals].mean(), rtol=1e-6)
    falls = (filled.groupby("vehicle_id")[counters].diff() < 0).sum()
    assert_array_equal(quality.loc[counters, "counter_falls"], falls)


@pytest.mark.parametrize(
    ("seed", "horizons", "sizes", "stride"),
    [
        (1, [6, 12, 24, 48], [4, 8, 16, 32, 48], 4),
        (2, [10], [3, 7], 5),
        (3, range(2, 30, 4), [1], 1),
    ],
)
def test_random_fleets(tmp_path, seed, horizons, sizes, stride):
    readouts, outcomes, attributes = random_fleet(seed)
    workspace = make_workspace(
        tmp_path,
        readouts.sample(frac=1, random_state=seed),
        outcomes,
        attributes,
        horizons=list(horizons),
        window_sizes=sizes,
        stride=stride,
    )
    run_dbt(workspace, PREPARE)

    assert_prepared_like_the_oracle(workspace, readouts, SIGNALS, COUNTERS)

    merged = in_warehouse(workspace, f"from int_readouts_merged {IN_ORDER}")
    expected = readouts.merge(outcomes).merge(attributes)
    assert_array_equal(merged["observed_until"], expected["length_of_study_time_step"])
    assert_array_equal(merged["was_repaired"], expected["in_study_repair"])
    assert_array_equal(merged["attribute_1"], expected["depot"])

    labelled = in_warehouse(workspace, f"from int_readouts_labelled {IN_ORDER}")
    classes = oracle.classes(readouts, outcomes, horizons)
    assert_array_equal(labelled["actual_class"].astype(float), classes)

    windows = in_warehouse(workspace, "int_windows_indexed")
    offsets = windows[["asset_id", "window_size", "first_readout", "last_readout"]]
    assert sorted(offsets.itertuples(index=False, name=None)) == sorted(
        oracle.windows(readouts, sizes, stride)
    )
    class_of = classes.set_axis(labelled.set_index(["asset_id", "readout_number"]).index)
    last_classes = class_of[list(zip(windows["asset_id"], windows["last_readout"], strict=True))]
    assert_array_equal(windows["actual_class"].astype(float), last_classes)


@needs_shared_data
@pytest.mark.filterwarnings("ignore:DataFrame is highly fragmented")
def test_the_real_scania_rows(tmp_path):
    folder = SHARED / "scania"
    parts = [
        pd.read_csv(folder / f"readouts_{name}.csv", dtype={"vehicle_id": str}).assign(file=name)
        for name in ("raw_fragments", "whole_histories_interpolated")
    ]
    rows = pd.concat(parts, ignore_index=True)
    rows["vehicle_id"] = rows.pop("file") + rows.pop("split") + rows["vehicle_id"]
    signals = list(rows.columns[2:])
    assert (len(rows), len(signals)) == (153, 105)
    assert np.isnan(rows[signals].to_numpy()).any()

    outcomes = pd.read_csv(folder / "train_tte_fragment.csv")
    workspace = make_workspace(tmp_path, rows, outcomes, counters="all")
    run_dbt(workspace, PREPARE)

    assert_prepared_like_the_oracle(workspace, rows, signals, signals)
