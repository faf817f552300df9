import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from wearhouse.warehouse.batches import whole_assets
from workspaces import built, published, random_fleet


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 9), max_size=12), st.integers(1, 10))
def test_batches_hold_whole_assets_in_order(lengths, chunk_rows):
    ids = [f"a{number:02}" for number, length in enumerate(lengths) for _ in range(length)]
    chunks = pa.table({"asset_id": pa.array(ids, pa.string())}).to_batches(chunk_rows)
    batches = [b["asset_id"].to_pylist() for b in whole_assets(filter(len, chunks))]
    assert [asset for batch in batches for asset in batch] == ids
    assert sum(len(set(batch)) for batch in batches) == len(lengths)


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
