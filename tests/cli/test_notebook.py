"""The Python interface, and the analyses. docs/notebook.md builds and refreshes with it."""

import pytest

from wearhouse import Wearhouse, WearhouseError
from wearhouse.workspace import DBT_PROJECT

ANALYSES = {file.stem for file in DBT_PROJECT.glob("analyses/*.sql")}
NEED_THE_COMPARISON = {"protocol_flattery", "rq2_best_imbalance_strategy"}


@pytest.fixture
def fleet(demo):
    return Wearhouse(demo.root)


@pytest.mark.parametrize("name", sorted(ANALYSES - NEED_THE_COMPARISON))
def test_each_analysis_answers(fleet, name):
    assert len(fleet.analysis(name))


def test_analyses_agree_with_pandas(fleet):
    listed = fleet.table("work_list")
    expected = fleet.analysis("how_many_repairs_to_expect")["expected_repairs"]
    assert list(expected) == pytest.approx(list(listed.filter(like="risk_within").sum()))

    savings = listed.query("is_within_capacity").sort_values("priority")["expected_saving"].cumsum()
    places = fleet.analysis("how_much_capacity_pays")["places"]
    assert places[0] == (savings < savings.max() / 2).sum() + 1

    late = fleet.table("predictions").query("model == 'hazard' and predicted_class < actual_class")
    assert sorted(fleet.analysis("which_repairs_were_missed")["asset_id"]) == sorted(
        late["asset_id"]
    )
    first_reasons = fleet.analysis("why_assets_are_flagged")["assets_with_it_first"]
    assert first_reasons.sum() == len(fleet.analysis("who_to_call_in")) == len(savings)


def test_queries_take_parameters_and_tables_are_listed(fleet):
    assert fleet.sql("select ? as text", ["it's"])["text"].item() == "it's"
    assert fleet.sql("select $n + 1 as n", {"n": 1})["n"].item() == 2
    tables = fleet.tables().set_index("table_name")
    assert tables.loc["work_list", "row_count"] == len(fleet.table("work_list"))


def test_faults_say_what_to_do(fleet, tmp_path):
    with pytest.raises(WearhouseError, match="wearhouse init"):
        Wearhouse(tmp_path)
    with pytest.raises(WearhouseError, match="work_list"):
        fleet.table("worklist")
    with pytest.raises(WearhouseError, match="who_to_call_in"):
        fleet.analysis("../models/marts/runs")
    with pytest.raises(WearhouseError, match="not a query"):
        fleet.sql("-- nothing")
