import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from wearhouse.hazard.windows import at_points
from wearhouse.steps.batches import whole_assets
from workspaces import built, published, random_fleet


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 9), max_size=12), st.integers(1, 10))
def test_batches_hold_whole_assets_in_order(lengths, chunk_rows):
    ids = [f"a{number:02}" for number, length in enumerate(lengths) for _ in range(length)]
    chunks = pa.table({"asset_id": pa.array(ids, pa.string())}).to_batches(chunk_rows)
    batches = [b["asset_id"].to_pylist() for b in whole_assets(filter(len, chunks))]
    assert [asset for batch in batches for asset in batch] == ids
    assert sum(len(set(batch)) for batch in batches) == len(lengths)
    assert len(batches) <= len(chunks)


@pytest.mark.parametrize(("threads", "most_unfinished"), [(1, 0), (2, 1), (16, 1)])
def test_reading_waits_for_a_free_worker(threads, most_unfinished):
    ids, finished = list("abcdef"), []
    no_gaps = pa.array([[]], pa.list_(pa.int32()))

    def read(*_):
        for count, asset in enumerate(ids):
            assert count - len(finished) <= most_unfinished
            yield pa.table({"asset_id": [asset], "age": [float(count)], "filled_signals": no_gaps})

    def compute(batch):
        finished.append(batch)
        return batch.series.values

    values = at_points(read, ["age"], pa.table({"asset_id": ids}), 1, compute, threads)
    assert values.ravel().tolist() == list(range(len(ids)))


def test_a_build_through_tsfresh_gives_the_kernels_risks(tmp_path):
    readouts, outcomes, _ = random_fleet(4, assets=25)
    features = {}
    for engine in ("kernels", "tsfresh"):
        workspace = built(
            tmp_path / engine,
            readouts,
            outcomes,
            feature_engine=engine,
            features=["median", "mean_abs_change", "longest_strike_above_mean"],
            window_sizes=[4, 16],
        )
        features[engine] = published(workspace, "asset_scores")["failure_risk"]
    assert features["kernels"].nunique() > 10
    assert_allclose(features["tsfresh"], features["kernels"], atol=1e-6)
