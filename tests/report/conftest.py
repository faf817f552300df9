"""Reports of the demo's results, changed by SQL, and a browser to open them in."""

import shutil

import duckdb
import pytest
from playwright.sync_api import sync_playwright

from wearhouse.report.page import write_report
from wearhouse.workspace import Workspace


@pytest.fixture
def report_after(demo, tmp_path):
    """The folder holds nothing but the results, which is all that a report may need."""

    def write(*statements):
        workspace = Workspace(tmp_path)
        shutil.copyfile(demo.results, workspace.results)
        with duckdb.connect(workspace.results) as results:
            for statement in statements:
                results.execute(statement)
        return write_report(workspace)

    return write


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture
def visit(browser):
    """Opens a report offline. An error in the page, or any request of its own, fails the test."""
    faults, contexts = [], []

    def open_page(path, **options):
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda sent: sent.url == path.as_uri() or faults.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
