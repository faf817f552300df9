"""The manual's examples work, and its links lead somewhere.

A page's `sh` and `python` blocks run in order, each from the same scratch folder. A block after the
line `<!-- not run -->` is skipped, and one whose fence has `title=PATH` is written to that file.
The demo is built once: every page finds a copy in `data`, and `wearhouse demo DIR` makes another.
"""

import os
import re
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
REUSE_THE_DEMO = """
wearhouse() {
    if [ "$1" = demo ]; then cp -R "$BUILT_DEMO/." "${2:-.}"; else command wearhouse "$@"; fi
}
"""


def parse(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def examples(page):
    """Each block's language, file to write, text and line."""
    for before, block in pairwise(parse(page)):
        if block.type == "fence" and before.content.strip() != "<!-- not run -->":
            language, title = block.info.partition(" ")[0], re.search(r"title=(\S+)", block.info)
            if title or language in {"sh", "python"}:
                yield language, title and title[1].strip('"'), block.content, block.map[0] + 1


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=lambda page: page.name)
def test_examples_run(page, demo, tmp_path, monkeypatch):
    shutil.copytree(demo.root, tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("BUILT_DEMO", str(demo.root))
    namespace = {"__name__": "__main__"}
    for language, title, text, line in examples(page):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(compile("\n" * line + text, page, "exec"), namespace)
        else:
            script = ["bash", "-ec", REUSE_THE_DEMO + text]
            run = subprocess.run(script, capture_output=True, text=True)
            assert run.returncode == 0, f"{page.name}:{line}\n{run.stdout}\n{run.stderr}"


def links(page):
    parts = (part for block in parse(page) for part in block.children or [])
    return [link for part in parts if (link := part.attrs.get("href") or part.attrs.get("src"))]


def anchors(page):
    titles = (text.content for tag, text in pairwise(parse(page)) if tag.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in links(page):
        if "://" not in link:
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link


def test_the_readme_links_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links(PAGES[0])}
    assert set(PAGES[1:]) <= linked
