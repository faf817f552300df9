"""How long a report takes to write and to open, and how large it is.

    python benchmarks/report_size.py WORKSPACE... [--picture docs/report.png]

Each workspace must be built. A report is open when the list is shown and plotly.js has loaded.
"""

import argparse
import shutil
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from harness import print_row, query, wearhouse

RUNS = 5
SCREEN = {"width": 1200, "height": 720}
LOADED_AFTER = "performance.getEntriesByType('navigation')[0].loadEventStart / 1000"


def seconds_to_open(browser: Browser, report: Path) -> float:
    with browser.new_page(viewport=SCREEN) as page:
        page.goto(report.as_uri())
        return page.evaluate(LOADED_AFTER)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspaces", nargs="+", type=Path)
    parser.add_argument("--picture", type=Path, help="save the first report's first screen here")
    options = parser.parse_args()
    print_row("workspace", "assets in service", "written in", "memory", "size", "opens in")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for workspace in options.workspaces:
            usages = [wearhouse("report", workspace) for _ in range(RUNS)]
            report = workspace.resolve() / "report.html"
            print_row(
                workspace.name,
                float(query(workspace, "select count(*) from work_list")[0][0]),
                f"{median(usage.seconds for usage in usages):.1f} s",
                f"{max(usage.gigabytes for usage in usages):.1f} GB",
                f"{report.stat().st_size / 1e6:.1f} MB",
                f"{median(seconds_to_open(browser, report) for _ in range(RUNS)):.1f} s",
            )
        if options.picture:
            page = browser.new_page(viewport=SCREEN)
            page.goto((options.workspaces[0].resolve() / "report.html").as_uri())
            page.screenshot(path=options.picture)


if __name__ == "__main__":
    main()
