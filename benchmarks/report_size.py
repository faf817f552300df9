"""How long a report takes to write and to open, and how large it is.

    python benchmarks/report_size.py WORKSPACE... [--picture docs/report.png]

Each workspace must be built. A report is open once its whole list is painted and answers; the first
click on an asset then starts plotly.js.
"""

import argparse
import shutil
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from harness import print_row, query, wearhouse

RUNS = 5
SCREEN = {"width": 1200, "height": 720}
PAINTED_AT = """async () => {
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() / 1000;
}"""


def seconds_to_open(browser: Browser, report: Path) -> tuple[float, float]:
    """The page, and then its first asset."""
    with browser.new_page(viewport=SCREEN) as page:
        page.goto(report.as_uri())
        opened = page.evaluate(PAINTED_AT)
        page.evaluate("document.querySelector('td.asset').click()")
        page.wait_for_selector("dialog svg")
        return opened, page.evaluate(PAINTED_AT) - opened


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspaces", nargs="+", type=Path)
    parser.add_argument("--picture", type=Path, help="save the first report's first screen here")
    options = parser.parse_args()
    print_row("workspace", "assets", "written in", "memory", "size", "opens in", "first charts")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for workspace in options.workspaces:
            usages = [wearhouse("report", workspace) for _ in range(RUNS)]
            report = workspace.resolve() / "report.html"
            openings = [seconds_to_open(browser, report) for _ in range(RUNS)]
            print_row(
                workspace.name,
                float(query(workspace, "select count(*) from work_list")[0][0]),
                f"{median(usage.seconds for usage in usages):.1f} s",
                f"{max(usage.gigabytes for usage in usages):.1f} GB",
                f"{report.stat().st_size / 1e6:.1f} MB",
                *(f"{median(seconds):.1f} s" for seconds in zip(*openings, strict=True)),
            )
        if options.picture:
            page = browser.new_page(viewport=SCREEN)
            page.goto((options.workspaces[0].resolve() / "report.html").as_uri())
            page.screenshot(path=options.picture)


if __name__ == "__main__":
    main()
