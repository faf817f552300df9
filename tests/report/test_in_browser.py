"""The report in headless Chromium."""

import numpy as np
import pytest

from report.changes import MARKUP, STUDIES, multiplied, renamed
from wearhouse.sql_text import literal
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
    reasons = published(demo, f"from asset_reasons where asset_id = '{asset}' order by rank")
    assert page.locator("dialog li").all_text_contents() == list(reasons["reason"])

    readouts = published(demo, "readouts").sort_values("readout_number")
    own = readouts[readouts["asset_id"] == asset].tail(60)
    healthy = published(demo, "from work_list where predicted_class = 0")["asset_id"]
    gauge = reasons["signal"][0]
    (plot,) = page.locator(f"figure:has(h3:text-is('{gauge}')) .plot").evaluate_all(PLOTTED)
    assert plot["x"] == list(own["readout_time"])
    assert plot["y"] == pytest.approx(list(own[gauge]), rel=1e-4)
    band = readouts[readouts["asset_id"].isin(healthy)][gauge].quantile([0.1, 0.9])
    assert [plot["shapes"][0]["y0"], plot["shapes"][0]["y1"]] == pytest.approx(list(band), rel=0.03)

    counter = reasons["signal"][2]
    (plot,) = page.locator(f"figure:has-text('{counter}, rate') .plot").evaluate_all(PLOTTED)
    rates = own[counter].diff() / own["readout_time"].diff()
    np.testing.assert_allclose(np.array(plot["y"], float), rates.mask(rates < 0), rtol=1e-4)


def test_markup_stays_text_and_every_figure_draws_on_a_phone(demo, report_after, visit):
    first = published(demo, "from work_list where priority = 1")["asset_id"].item()
    signal_tables = "asset_reasons", "signal_quality", "signal_shift", "feature_importance"
    path = report_after(
        *STUDIES,
        *renamed("asset_id", first, MARKUP, "work_list", "assets", "asset_reasons", "readouts"),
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
