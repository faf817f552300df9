"""Results without the tables of unused parts, beside those of earlier releases, which had them."""

import json
import re
import shutil

import duckdb
import pytest

from commands import in_process
from report.changes import STUDIES
from wearhouse import Wearhouse, WearhouseError
from wearhouse.cli.summary import print_summary
from wearhouse.workspace import DBT_PROJECT, Workspace

ALWAYS = {"data_checks", "loads", "runs", "model_versions"}
PREFIXES = {
    "comparison": ("comparison_",),
    "study": ("symbolic_",),
    "snapshots": ("snapshot", "rule", "class_counts"),
}
SECTIONS = {
    "fleet": ["Work list", "Evidence"],
    "comparison": ["Model comparison"],
    "snapshots": ["Rules", "Snapshots"],
    "study": ["Symbolic study"],
}
ANALYSES = sorted(file.stem for file in DBT_PROJECT.glob("analyses/*.sql"))


def part_of(table):
    return next((part for part, starts in PREFIXES.items() if table.startswith(starts)), "fleet")


def execute(workspace, *statements):
    with duckdb.connect(workspace.results) as results:
        for statement in statements:
            results.execute(statement)


def remove_all_but(workspace, parts, how="drop table if exists"):
    tables = set(Wearhouse(workspace.root).tables()["table_name"]) - ALWAYS
    execute(workspace, *(f"{how} {table}" for table in tables if part_of(table) not in parts))


@pytest.fixture
def workspace(demo, tmp_path):
    """Nothing but the demo's results."""
    shutil.copyfile(demo.results, Workspace(tmp_path).results)
    return Workspace(tmp_path)


def everything_read(workspace, capsys):
    for mode in ("build", "refresh", "compare"):
        print_summary(mode, workspace)
    return {
        "summaries": capsys.readouterr().out,
        "report": Wearhouse(workspace.root).report().read_text(encoding="utf-8").splitlines(),
        "status": in_process("status", workspace.root)[1].partition(";")[2],
        "json": json.loads(in_process("status", workspace.root, "--json")[1]) | {"age_seconds": 0},
    }


@pytest.mark.parametrize(
    "parts",
    ["fleet", "fleet comparison", "snapshots", "snapshots study", "fleet snapshots"],
)
def test_absent_tables_read_as_empty_ones_did(demo_copy, capsys, parts):
    execute(demo_copy, *STUDIES)
    if "study" not in parts:
        execute(demo_copy, "delete from rule_scores where method = 'formula_vote'")
    remove_all_but(demo_copy, parts.split(), how="delete from")
    before = everything_read(demo_copy, capsys)
    remove_all_but(demo_copy, parts.split())
    after = everything_read(demo_copy, capsys)
    assert after == before

    headings = re.findall("<h2>([^<]+)</h2>", "".join(after["report"]))
    expected = [title for part in parts.split() for title in SECTIONS[part]]
    assert headings == [*expected, "Data quality", "Left out"]
    assert ("Work list:" in after["summaries"]) == ("fleet" in parts)
    assert ("Rules for snapshots" in after["summaries"]) == ("snapshots" in parts)
    assert ("knn takes no weights" in after["summaries"]) == ("comparison" in parts)
    assert ("F1 of each stage" in after["summaries"]) == ("study" in parts)
    assert (after["json"]["assets_in_service"] > 0) == ("fleet" in parts)


@pytest.mark.parametrize(
    ("part", "table", "remedy"),
    [
        ("fleet", "Rules", "rules is published only for a workspace with snapshots"),
        ("fleet", "symbolic_formulas", "a workspace with snapshots"),
        ("fleet", "comparison_grid", "Run `wearhouse compare`"),
        ("fleet", "replay_costs", "Run `wearhouse replay`"),
        ("snapshots", "fleet_rules", "a workspace with a fleet"),
        ("snapshots", "comparison_grid", "a workspace with a fleet"),
        ("snapshots", "symbolic_formulas", "Run `wearhouse compare`"),
        ("snapshots", "worklist", "does not exist"),
        ("snapshots", "ledger", "does not exist"),
    ],
)
def test_an_unpublished_table_is_named_with_its_remedy(workspace, part, table, remedy):
    remove_all_but(workspace, [part])
    with pytest.raises(WearhouseError, match=remedy):
        Wearhouse(workspace.root).table(table)
    assert remedy in in_process("sql", workspace.root, f"from main.{table}")[1]


def test_each_analysis_and_explain_name_the_part_that_they_lack(workspace):
    remove_all_but(workspace, [])
    for command, word in [("explain", "1"), *(("sql", name) for name in ANALYSES)]:
        code, said = in_process(command, workspace.root, word)
        assert code == 1
        assert re.fullmatch(r"Error: \w+ is published only for a workspace with .*", said)


def test_a_replay_by_itself_asks_for_a_build(tmp_path):
    execute(Workspace(tmp_path), "create table replay_costs as select 'model' as policy")
    for command, *words in (["report"], ["explain", "1"], ["sql", "from rules"]):
        assert "only after a build" in in_process(command, tmp_path, *words)[1]


def test_a_summary_reports_all_since_the_previous_published_run(workspace, capsys):
    def run(status, day):
        return (
            "insert into runs (status, started_at, finished_at) "
            f"values ('{status}', '2100-01-0{day} 01:00', '2100-01-0{day} 02:00')"
        )

    execute(
        workspace,
        *(run(status, day) for day, status in enumerate(["published", "failed", "published"], 1)),
        "update loads set loaded_at = '2100-01-01 01:30' where load_id = 1",
        "update loads set loaded_at = '2100-01-02 01:30', row_count = 7 where load_id = 2",
        "update model_versions set trained_at = '2100-01-02 01:40', reason = 'new failures'",
    )
    print_summary("refresh", workspace)
    printed = capsys.readouterr().out
    assert "Loaded 1 new file, with 7 rows." in printed
    assert "Trained version 1 (new failures)" in printed
