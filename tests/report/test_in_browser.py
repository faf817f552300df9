"""The report in headless Chromium."""

import re

import numpy as np
import pytest

from report.changes import MARKUP, STUDIES, multiplied, renamed
from wearhouse.helpers.sql_text import literal
from workspaces import published

PHONE = {"viewport": {"width": 375, "height": 700}}
PLOTTED = "plots => plots.map(p => ({...p.data[0], shapes: p.layout.shapes}))"


def listed(page):
    return page.locator("#work-list td.asset").all_text_contents()


def print_page(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")


def test_the_planner_can_read_sort_search_and_print_the_list(demo, visit):
    page = visit(demo.root / "report.html")
    assets = published(demo, "from work_list join assets using (asset_id) order by priority")
    due = assets.query("is_within_capacity")
    tiles = page.locator(".tiles strong").all_text_contents()
    assert tiles[:2] == [str(len(due)), f"{due['expected_saving'].sum():,.0f}"]
    assert listed(page) == list(assets["asset_id"][:15])

    assert page.locator("#work-list th").all_text_contents()[-2:] == ["depot", "engine_type"]
    page.click("#work-list th >> text=Asset")
    assert listed(page) == sorted(assets["asset_id"], key=int)[:15]
    page.click("#work-list th >> text=Asset")
    assert listed(page)[0] == max(assets["asset_id"], key=int)

    page.click("th >> text=Priority")
    page.fill("input", "HARBOUR biogas")
    while page.is_visible("text=Show more"):
        page.click("text=Show more")
    wanted = assets.query("depot == 'Harbour' and engine_type == 'biogas'")
    assert listed(page) == list(wanted["asset_id"])

    page.fill("input", "")
    print_page(page)
    assert listed(page) == list(due["asset_id"])


def test_an_asset_opens_with_its_reasons_and_signals(demo, visit):
    page = visit(demo.root / "report.html", **PHONE)
    asset = listed(page)[1]
    page.locator("td.asset button").nth(1).press("Enter")
    page.wait_for_selector("dialog svg")
    reasons = published(demo, f"from asset_reasons where asset_id = '{asset}' order by rank")
    assert page.locator("dialog li").all_text_contents() == list(reasons["reason"])

    readouts = published(demo, f"from readouts where asset_id = '{asset}' order by readout_number")
    _, *plots = page.locator("dialog .plot").evaluate_all(PLOTTED)
    for plot, reason in zip(plots, reasons.dropna(subset="measure").itertuples(), strict=True):
        assert plot["x"] == list(readouts["readout_time"].tail(60))
        assert plot["y"][-1] == pytest.approx(reason.value, rel=1e-5)
        band = [plot["shapes"][0][edge] for edge in ("y0", "y1")]
        assert band == [reason.usual_low, reason.usual_high]
    assert reasons["measure"][0] == "value"
    own = readouts[reasons["signal"][0]].tail(60)
    assert np.isclose(plots[0]["y"], own, rtol=1e-4).mean() > 0.9

    (plot,) = page.locator("figure:has-text('Risk over time') .plot").evaluate_all(PLOTTED)
    trend = published(demo, f"from risk_trends where asset_id = '{asset}' order by readout_number")
    assert plot["y"][-len(trend) :] == pytest.approx(list(trend["failure_risk"]), rel=0.01)


def test_markup_stays_text_and_every_figure_draws_on_a_phone(demo, report_after, visit):
    first = published(demo, "from work_list where priority = 1")["asset_id"].item()
    signal_tables = "asset_reasons", "signal_quality", "signal_shift", "feature_importance"
    path = report_after(
        *STUDIES,
        *renamed("asset_id", first, MARKUP, "work_list", "assets", "asset_reasons", "risk_trends"),
        *renamed("signal", "vibration_mm_s", "<b>hot</b>", *signal_tables),
        f"update assets set depot = {literal(MARKUP)}",
        f"update asset_reasons set reason = {literal(MARKUP)}",
        f"update rule_conditions set condition = {literal(MARKUP)}, term = '<b>' || term",
        f"update data_checks set status = 'warning', summary = {literal(MARKUP)}",
    )
    page = visit(path, **PHONE)
    assert listed(page)[0] == MARKUP
    assert page.locator(".alerts li").first.text_content() == MARKUP
    page.click("td.asset button")
    page.wait_for_selector("dialog svg")
    assert page.text_content("dialog h2") == f"Asset {MARKUP}"
    page.keyboard.press("Escape")

    page.evaluate("charts.forEach(drawChart)")
    assert page.locator(".chart .plot:not(:has(svg))").count() == 0
    assert page.locator("img, main a, dialog a, main b, dialog b").count() == 0
    assert "<b>hot</b>" in page.locator("#evidence svg text").all_text_contents()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    assert "compare again" in page.text_content("#model-comparison .lead")
    assert "compare again" not in page.text_content("#symbolic-study .lead")

    page.locator("#evidence select").first.select_option("validation (fitted on)")
    drawn = page.locator("#evidence .plot").first.evaluate("plot => plot.data[0].x")
    costs = published(demo, "from model_costs where split = 'validation' order by total_cost")
    assert drawn == pytest.approx(list(costs["cost_per_asset"]))


def test_calendar_times_and_statuses(demo, report_after, visit):
    as_date = "type timestamp using timestamp '2020-01-01' + to_seconds(round({} * 86400))"
    path = report_after(
        f"alter table risk_trends alter readout_time {as_date.format('readout_time')}",
        f"alter table work_list alter reviewed_at {as_date.format('reviewed_at')}",
        f"alter table work_list alter as_of {as_date.format('as_of')}",
        f"alter table assets alter last_time {as_date.format('last_time')}",
        "update work_list set time_unit = 'days', is_within_capacity = priority = 1",
        "update work_list set status = 'booked' where priority = 2",
        "update work_list set is_silent = true where priority = 3",
    )
    page = visit(path)
    actions = page.locator("td.action").all_text_contents()
    assert actions[1:4] == ["booked", "silent", "no room"]
    assert page.locator("td.action .due").count() == 1
    assert re.search(r"Latest readout\s+202\d-.* 1 asset went silent", page.text_content(".tiles"))

    page.locator("td.asset button").nth(1).click()
    assert re.search(r"marked as booked.* days \(80%.* UTC", page.text_content("dialog"))
    plot = page.locator("dialog .plot").first
    assert plot.evaluate("plot => plot.layout.xaxis.type") == "date"


def test_thirty_thousand_assets_are_all_searchable(report_after, visit):
    path = report_after(*multiplied(36))
    assert path.stat().st_size < 10_000_000
    page = visit(path)
    assert "of 30,996 assets." in page.text_content("[role=status]")
    page.fill("input", "188-35")
    page.click("td.asset button")
    assert "left out" in page.text_content("dialog")


def test_a_preview_without_scripts_shows_the_top_of_the_list(demo, visit):
    page = visit(demo.root / "report.html", java_script_enabled=False)
    first = published(demo, "from work_list where priority = 1")["asset_id"].item()
    assert page.locator("#work-list td").nth(1).text_content() == first
