"""What the report holds, read without a browser."""

import html
import re

import duckdb
import pytest

from report.changes import STUDIES, multiplied
from wearhouse import WearhouseError
from wearhouse.report.page import write_report
from wearhouse.report.sections import rules, symbolic_study
from wearhouse.report.source import Source
from wearhouse.results.reading import open_results
from wearhouse.workspace import Workspace


def words(path):
    page = re.sub(r"(?s)<(script|style).*?</\1>", "", path.read_text(encoding="utf-8"))
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def test_long_names_cannot_take_it_past_ten_megabytes(report_after):
    path = report_after(
        *multiplied(80, suffix="repeat('é<', 40)"),
        "update asset_reasons set reason = repeat(reason, 30)",
    )
    assert path.stat().st_size < 10_000_000
    assert re.search(r"[\d,]+ of 68,880 assets, from the end of the work list", words(path))


def test_doubts_are_stated(report_after):
    said = words(
        report_after(
            "update work_list set caution = 'Do not trust it.'",
            "update work_list set is_within_capacity = false where priority > 20",
            "update model_costs set saving_low = -1",
            "update loads set status = 'rejected', reason = 'file ' || load_id where load_id <= 2",
            "update loads set is_present = false where load_id = 2",
        )
    )
    assert said.index("Do not trust it. Rejected: file 1") < said.index("Ranked by")
    assert "Rejected: file 2" not in said
    assert re.search(r"Call in now 20 of .* more would pay", said)
    assert "do not show that the model is better" in said


def test_a_boundary_shades_exactly_the_rows_that_the_rule_flags(demo_copy):
    with duckdb.connect(demo_copy.results) as results:
        results.execute("update snapshot_scores set is_actual = is_predicted")
        blocks = rules.read(Source(results)).blocks
    plots = [plot for rule in blocks[1:] for plot in rule.charts[0].views.values()]
    assert len(plots) > len(blocks)
    for plot in plots:
        (area,) = plot["layout"]["shapes"]
        assert len(plot["data"]) == 2
        for cloud, is_flagged in zip(plot["data"], (False, True), strict=True):
            inside = {
                area["x0"] < x < area["x1"] and area["y0"] < y < area["y1"]
                for x, y in zip(cloud["x"], cloud["y"], strict=True)
            }
            assert inside == {is_flagged}


def test_a_thinned_curve_keeps_the_chosen_threshold(report_after):
    with open_results(Workspace(report_after(*STUDIES).parent)) as results:
        (plot,) = symbolic_study.read(Source(results)).blocks[1].views.values()
    assert len(plot["data"][0]["x"]) < 60
    assert [line["x0"] for line in plot["layout"]["shapes"]] == [0.666]


def test_a_fault_leaves_the_last_report(report_after):
    path = report_after()
    before = path.read_bytes()
    with pytest.raises(WearhouseError, match="Run `wearhouse build`"):
        report_after("drop table calibration")
    with pytest.raises(WearhouseError, match=r"must end in \.html"):
        write_report(Workspace(path.parent), path.with_name("results.duckdb"))
    assert path.read_bytes() == before


def test_letters_stand_for_the_features_of_the_fleets_rule(report_after):
    path = report_after(
        """
        update fleet_rules set formula = '[a [K]: mean] * [b"] > 1 or [b"] < 0',
            formula_sql = '"[a [K]: mean]" * "[b""]" > 1 or "[b""]" < 0'
        """
    )
    assert 'when A \N{MULTIPLICATION SIGN} B > 1 or B < 0 A = a [K]: mean B = b"' in words(path)
