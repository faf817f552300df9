"""The advice on a simulated plant cut at a date, held to what happened afterwards."""

import re

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from advice.plant import CUT, DAY, RISKS, configured, deliver, plant_files, with_outcomes
from refresh.landing import copied, land
from wearhouse import Wearhouse
from wearhouse.hazard.curves import Curves, curve_times
from wearhouse.hazard.model import read_off
from wearhouse.helpers.arrays import list_column
from wearhouse.pipeline.running import build, refresh
from wearhouse.settings.reading import read_settings
from workspaces import assert_grains_hold, in_warehouse, published

LIVES = ["remaining_life_low", "remaining_life", "remaining_life_high"]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return plant_files(tmp_path_factory.mktemp("files"))


@pytest.fixture(scope="module")
def at_the_cut(files, tmp_path_factory):
    workspace = configured(tmp_path_factory.mktemp("cut"))
    deliver(workspace, files, until=CUT)
    build(workspace)
    return workspace


@pytest.fixture(scope="module")
def replayed(files, at_the_cut, tmp_path_factory):
    workspace = copied(at_the_cut, tmp_path_factory.mktemp("later") / "w")
    configured(workspace.root, top={"retrain": {"model_age": "8 weeks", "drift": 9}})
    deliver(workspace, files, after=CUT)
    Wearhouse(workspace.root).replay(CUT)
    return workspace


def test_no_row_contradicts_itself(at_the_cut):
    rows = published(at_the_cut, "from work_list order by priority")
    assert set(rows["reviewed_at"]) == {CUT}
    assert (rows[LIVES].diff(axis=1).iloc[:, 1:] >= 0).all(axis=None)
    for days, risk in RISKS.items():
        assert list(rows[risk] > 0.1) == list(rows["remaining_life_low"] < days)
        assert list(rows[risk] > 0.9) == list(rows["remaining_life_high"] < days)
    assert 5 < rows["is_due"].sum() < 25
    assert list(rows["is_due"]) == list(rows["due_by"] < CUT + 8 * DAY)
    assert list(rows["is_due"]) == list(rows["expected_saving"] > 0)
    assert list(rows["is_due"]) == list(rows["predicted_class"] > 0)
    assert list(rows["is_due"]) == list(rows["call_in"] != "not yet")
    assert list(rows["call_in"] == "at once") == list(rows["due_by"] < CUT + DAY)
    latest = rows["remaining_life_low"].where(rows["is_due"], rows["remaining_life_low"].clip(8))
    assert not ((rows["due_by"] - CUT) / DAY > latest + 1e-6).any()
    assert rows["caution"].isna().all()


def test_an_asset_is_due_when_no_wait_pays(at_the_cut, tmp_path):
    """The project's own SQL, on random curves and limits, against a search over all waits."""
    fleet = read_settings(at_the_cut.settings_file).fleet
    times = curve_times(fleet)
    (compiled,) = at_the_cut.private.glob("target/*/compiled/**/int_advice.sql")
    query = re.sub(
        r'"\w+"\."main"\."(ml_curves|int_policy_limits)"', r"own_\1", compiled.read_text()
    )
    steps = st.lists(st.sampled_from([1e-7, 1e-4, 0.002, 0.03, 0.5]), min_size=3, max_size=3)

    @settings(derandomize=True, deadline=None, max_examples=15)
    @given(st.lists(steps, min_size=20, max_size=20), st.sampled_from([3e-5, 7e-4, 0.011, 0.3]))
    def check(shapes, limit):
        rates = np.array([np.exp(np.interp(times[1:], [0, 12, 75], np.log(s))) for s in shapes])
        curves = Curves.of_hazards(times, -np.expm1(-rates * np.diff(times)))
        table = read_off(curves, fleet).append_column("asset_id", pa.array(range(len(shapes))))
        table = table.append_column("risks", list_column(curves.risks))
        table = table.append_column("running_times", list_column(curves.running_times))
        session.register("own_ml_curves", table)
        limits = pa.table({"cutoff": [0], "fold": [0], "hazard_limit": [limit]})
        session.register("own_int_policy_limits", limits)
        for row in session.sql(query).df().itertuples():
            risks, running = curves.risks[row.asset_id], curves.running_times[row.asset_id]
            start = list(times).index(1)
            losses = 9 * (risks - risks[start] - limit * (running - running[start]))[times >= 8]
            assert row.is_due == (losses > 0).all() == (row.due_in < 8)
            assert row.expected_saving == pytest.approx(losses[0] * row.is_due)
            assert np.isnan(row.due_in) == (losses[-1] <= 0)
            assert not row.due_in < 0

    with duckdb.connect(at_the_cut.warehouse, read_only=True) as session:
        check()


def test_life_and_risks_hold_after_the_end_of_the_data(files, replayed):
    rows = with_outcomes(published(replayed, "replay_decisions"), files[1])
    rows = rows[(rows["kind"] != "Preventive") & (rows["reviewed_at"] < CUT + 55 * DAY)]
    urgent = rows[rows[RISKS[30]] > 0.5]
    truth = urgent["days"].clip(upper=75)
    assert len(urgent) > 100
    assert urgent["remaining_life"].mean() == pytest.approx(truth.mean(), rel=0.15)
    assert 0.72 <= truth.between(urgent[LIVES[0]], urgent[LIVES[2]]).mean() <= 0.88
    for days, risk in RISKS.items():
        assert rows[risk].sum() == pytest.approx((rows["days"] <= days).sum(), rel=0.15)


def test_a_quiet_asset_is_counted_from_the_review_and_a_renewed_one_starts_anew(files, at_the_cut):
    rows = with_outcomes(published(at_the_cut, "work_list"), files[1]).set_index("asset_id")
    at_readout = published(at_the_cut, "risk_trends").groupby("asset_id")["failure_risk"].last()
    lives = published(at_the_cut, "from risk_trends join readouts using (asset_id, readout_number)")
    assert set(lives.groupby("asset_id")["life"].nunique()) == {1}
    fresh = rows.query("as_of == reviewed_at")
    assert list(fresh["failure_risk"]) == pytest.approx(list(at_readout[fresh.index]), abs=1e-9)
    renewed = rows.query("status == 'replaced'")
    assert len(renewed) > 0
    assert set(renewed["reasons"]) == {"renewed since its last readout"}
    assert (renewed["failure_risk"].max() < 0.02, renewed["is_due"].any()) == (True, False)
    quiet = rows[(rows["as_of"] < CUT - 9 * DAY) & (rows["status"] == "open")]
    assert quiet["failure_risk"].sum() > 1.15 * at_readout[quiet.index].sum()


def test_bad_readings_do_not_move_the_list_and_a_real_fault_does(files, at_the_cut, tmp_path):
    workspace, (readouts, _) = copied(at_the_cut, tmp_path / "w"), files
    before = published(workspace, "from work_list where asset_id > '0020' order by priority")
    coded, dead, spiked, broken = before["asset_id"].iloc[[0, 1, -1, -2]]
    week = readouts[readouts["timestamp"].between(CUT - 6 * DAY, CUT)]
    later = pd.concat(
        week.assign(timestamp=week["timestamp"] + hours * DAY / 24) for hours in (-2, -1)
    )
    gauges, pumps = ["vibration_mm_s", "bearing_temp_c"], later["pump"].to_numpy()
    later.loc[pumps == coded, gauges] = -999
    later.loc[pumps == dead, gauges] = 0
    later.loc[(pumps == spiked) & (later["timestamp"] > CUT - DAY).to_numpy(), gauges] = 9999
    later.loc[pumps == broken, gauges] = 31.5, 140.2
    land(
        workspace, "readouts with faults.csv", later[np.isin(pumps, [coded, dead, spiked, broken])]
    )

    refresh(workspace)

    rows = published(workspace, "work_list").set_index("asset_id")
    assert list(rows.loc[[coded, dead, spiked, broken], "is_due"]) == [True, True, False, True]
    assert set(rows["data_warning"].dropna().index) == {coded, dead, spiked}


def test_a_history_sent_again_in_another_unit_trains_a_new_model(files, at_the_cut, tmp_path):
    workspace, (readouts, log) = copied(at_the_cut, tmp_path / "w"), files
    in_inches = readouts.assign(vibration_mm_s=readouts["vibration_mm_s"] / 25.4)
    deliver(workspace, (in_inches, log), until=CUT)
    refresh(workspace)
    versions = published(workspace, "from model_versions where is_deployed")
    assert versions["reason"].item() == "vibration_mm_s changed in scale"
    assert published(workspace, "set_aside").empty


def test_no_input_of_the_model_is_a_meters_own_reading(at_the_cut):
    inputs = published(
        at_the_cut, "from feature_importance where signal in ('starts', 'running_hours')"
    )
    assert "rise in this life" in set(inputs["measure"])
    assert not {"latest value", "number of changes in this life"} & set(inputs["measure"])


def test_each_reason_is_true_unusual_and_the_end_of_its_chart(files, at_the_cut):
    reasons = published(at_the_cut, "from asset_reasons join work_list using (asset_id)")
    readouts = published(at_the_cut, "from readouts order by asset_id, readout_number")
    trends = published(at_the_cut, "reason_trends").groupby(["asset_id", "rank"])["value"].last()
    lives = readouts[readouts["life"] == readouts.groupby("asset_id")["life"].transform("max")]
    measures = {
        "age": lambda own: own.iloc[-1],
        "value": lambda own: own.iloc[-1],
        "total in this life": lambda own: own.iloc[-1] - own.iloc[0],
        "average of the last 8 readouts": lambda own: own.tail(8).mean(),
        "change since early in this life": lambda own: own.tail(8).mean() - own.head(32).mean(),
        "standard deviation of the last 8 readouts": lambda own: own.tail(8).std(ddof=0),
    }
    checked = reasons[reasons["measure"].isin(measures)]
    assert len(checked) > 0.8 * len(reasons) > 15
    for row in checked.itertuples():
        own = lives.loc[lives["asset_id"] == row.asset_id, row.signal]
        value = measures[row.measure](own)
        assert len(own) >= 8 or "8 readouts" not in row.measure
        assert [row.value, trends[row.asset_id, row.rank]] == pytest.approx([value] * 2, rel=1e-5)
        assert not row.usual_low <= row.value <= row.usual_high
        quoted = re.search(r" is (-?[\d,.]+)", row.reason)[1]
        assert float(quoted.replace(",", "")) == pytest.approx(value, rel=0.05)
    first = reasons.query("is_due and rank == 1")
    assert (first["signal"] == "vibration_mm_s").mean() > 0.8


def test_the_replays_first_review_is_a_build_on_the_files_cut_there(at_the_cut, replayed):
    columns = ", ".join(["asset_id, reviewed_at, is_due", *RISKS.values(), *LIVES])
    first = f"select {columns} from replay_decisions where reviewed_at = '{CUT}' order by all"
    fresh = published(at_the_cut, f"select {columns} from work_list order by all")
    assert_frame_equal(published(replayed, first), fresh, check_exact=True)


def test_a_replay_retrains_by_the_settings_and_leaves_the_list_alone(at_the_cut, replayed):
    decisions = published(replayed, "replay_decisions")
    assert sorted(set(decisions["reviewed_at"])) == [CUT + 7 * n * DAY for n in range(14)]
    waited = (decisions["reviewed_at"] - CUT) // (56 * DAY) * (56 * DAY)
    assert list(decisions["trained_at"]) == list(CUT + waited)
    for table in ("work_list", "model_versions", "prediction_history", "backtest"):
        assert_frame_equal(published(replayed, table), published(at_the_cut, table))
    assert len(in_warehouse(replayed, "store.models")) == 1


def test_a_replay_knows_the_failures_and_signals_of_each_review(files, at_the_cut, replayed):
    situations = in_warehouse(replayed, "replay_situations")
    failures = files[1].query("kind == 'Breakdown'")["timestamp"]
    known = [(failures <= CUT + 7 * week * DAY).sum() for week in range(14)]
    assert list(situations.groupby("reviewed_at")["failures"].max()) == known
    summaries = in_warehouse(at_the_cut, "from int_signal_summaries where assets = 'in_service'")
    first = situations[situations["reviewed_at"] == situations["reviewed_at"].min()]
    assert sorted(first["median"]) == pytest.approx(sorted(summaries["median"]), rel=0.01)


def test_every_grain_holds(replayed):
    assert_grains_hold(replayed)


def test_the_replays_costs_are_those_of_its_decisions(files, replayed):
    log, end = files[1], files[0]["timestamp"].max()
    decisions = with_outcomes(published(replayed, "replay_decisions"), log)
    is_running = decisions["timestamp"].fillna(end) > decisions["reviewed_at"] + DAY
    calls = decisions[decisions["is_due"] & is_running].drop_duplicates(["asset_id", "timestamp"])
    caught = calls.query("kind == 'Breakdown'")
    failures = ((log["kind"] == "Breakdown") & (log["timestamp"] > CUT)).sum()

    costs = published(replayed, "replay_costs").set_index("policy")
    own = costs.loc["model"]
    counts = own[["failures", "failures_caught", "planned_replacements"]]
    assert list(counts) == [failures, len(caught), len(calls)]
    assert own["total_cost"] == 10 * (failures - len(caught)) + len(calls)
    assert own["median_warning"] == pytest.approx(caught["days"].median())
    assert costs.loc["run_to_failure", "total_cost"] == 10 * failures
    assert costs["total_cost"].idxmin() in ("perfect_foresight", "model")
    assert own["total_cost"] < costs.loc["age_only", "total_cost"]


def test_the_evidence_allows_for_censoring_and_has_intervals(files, at_the_cut):
    log = files[1].query("kind == 'Breakdown' and timestamp <= @CUT")
    for table in ("backtest", "forward_test"):
        rows = published(at_the_cut, table).set_index("policy")
        assert list(rows["cost_rate"].nsmallest(2).index) == ["perfect_foresight", "model"]
        for column in rows.filter(like="_low"):
            name = column.removesuffix("_low")
            ordered = rows[[column, name, f"{name}_high"]].dropna().astype(float)
            assert (ordered.diff(axis=1).iloc[:, 1:] >= 0).all(axis=None), name
    assert set(published(at_the_cut, "backtest")["failures"]) == {len(log)}
    # The simulator's bearings last 0.906 of 2,600 or 3,600 hours, at 12 to 20 hours a day.
    true_rate = 10 * 16 * np.mean([1 / 2600, 1 / 3600]) / 0.906
    untended = published(at_the_cut, "from backtest where policy = 'run_to_failure'").iloc[0]
    assert untended["cost_rate"] == pytest.approx(true_rate, rel=0.2)
    assert untended["cost_per_asset_year"] == pytest.approx(
        365.25 * untended["cost_rate"], rel=1e-5
    )


def test_history_counts_each_life_once_in_the_same_money(files, at_the_cut, tmp_path):
    workspace = copied(at_the_cut, tmp_path / "w")
    for week in (1, 2):
        deliver(workspace, files, CUT + 7 * (week - 1) * DAY, CUT + 7 * week * DAY)
        refresh(workspace)
    history = with_outcomes(published(workspace, "prediction_history"), files[1])
    failed = history[(history["kind"] == "Breakdown") & (history["timestamp"] <= CUT + 14 * DAY)]
    judged = failed[failed["outcome"].isin(["caught", "missed"])]
    assert sorted(judged["asset_id"]) == sorted(set(failed.query("status == 'open'")["asset_id"]))
    assert list(judged["outcome"] == "caught") == list(judged["is_due"] & (judged["days"] > 1))
    assert list(judged["cost"]) == list(judged["outcome"].map({"caught": 1, "missed": 10}))
    costs = published(workspace, "realised_costs").set_index("outcome")
    assert costs["cost_of_calling_in_none"].sum() == 10 * len(judged) > 30
    assert costs.loc["rightly left", "total_cost"] == 0


def test_at_prices_by_class_a_deadline_separates_the_urgent(at_the_cut, tmp_path):
    workspace = copied(at_the_cut, tmp_path / "w")
    refresh(configured(workspace.root, costs={"miss": 500, "false_alarm": 10}))
    rows = published(workspace, "work_list")
    assert len(published(workspace, "model_versions")) == 1
    assert list(rows["is_due"]) == list(rows["failure_risk"] > 10 / 510)
    due = rows.query("is_due")
    assert set(due["call_in"]) >= {f"within {days} days" for days in RISKS}
    for days, risk in RISKS.items():
        assert list(due["due_by"] <= CUT + days * DAY) == list(due[risk] > 10 / 510)
    assert pd.isna(rows.query("not is_due")["due_by"]).all()
