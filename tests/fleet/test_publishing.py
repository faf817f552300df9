"""Published results are whole, current and described, whatever happens to a run."""

import duckdb
import pytest

from wearhouse.errors import WearhouseError
from wearhouse.pipeline.dbt import run_dbt
from workspaces import built, make_workspace, published, random_fleet

READOUTS, OUTCOMES, ATTRIBUTES = random_fleet(6, assets=60)


def test_stale_or_failed_work_is_not_published(tmp_path):
    workspace = built(tmp_path, READOUTS, OUTCOMES)
    before = workspace.results.read_bytes()

    make_workspace(tmp_path, READOUTS.iloc[1:], OUTCOMES)
    with pytest.raises(WearhouseError, match="Not published"):
        run_dbt(workspace, ["run", "--select", "published"])
    with pytest.raises(WearhouseError, match="Not published: this run leaves out"):
        run_dbt(workspace, ["run", "--select", "ledger", "published"])
    with pytest.raises(WearhouseError, match="Not published"):
        run_dbt(workspace, ["run", "--select", "+ml_candidate"])
    with pytest.raises(WearhouseError, match="Not published"):
        run_dbt(workspace, ["run", "--exclude", "work_list"])

    make_workspace(tmp_path, READOUTS, OUTCOMES.replace({"in_study_repair": {0: 7}}))
    with pytest.raises(WearhouseError, match="whether there was a repair"):
        run_dbt(workspace, ["run"])
    assert workspace.results.read_bytes() == before

    built(tmp_path, READOUTS, OUTCOMES)
    runs = published(workspace, "from runs order by started_at")
    assert list(runs["status"]) == ["published", *["failed"] * 5, "published"]


def test_names_stay_text_and_everything_is_described(tmp_path):
    names = {"hours": "a\"b'; drop table x; --", "starts": "{{ 1 / 0 }} 温度", "heat": "split"}
    ids = {"vehicle_id": {"a010": "o'brien {% x %}", "a011": "007"}}
    workspace = built(
        tmp_path / "it's [a] földer",
        READOUTS.rename(columns=names).replace(ids),
        OUTCOMES.replace(ids),
        ATTRIBUTES.rename(columns={"depot": "select"}).replace(ids),
        counters=[names["hours"], names["starts"]],
    )

    assert list(published(workspace, "readouts"))[-3:] == [
        names["hours"],
        names["starts"],
        "split_",
    ]
    assets = published(workspace, "assets")
    assert set(ids["vehicle_id"].values()) < set(assets["asset_id"])
    assert set(assets["select"]) == {"NA", "south"}

    for catalogue in ("duckdb_columns()", "duckdb_tables()"):
        comments = published(workspace, f"select comment from {catalogue} where not internal")
        assert len(comments) > 10
        assert comments["comment"].notna().all()
    with duckdb.connect(workspace.results, read_only=True) as results:
        query = "select tags['storage_version'] from duckdb_databases() where not internal"
        assert results.sql(query).fetchall() == [("v1.2.0+",)]
