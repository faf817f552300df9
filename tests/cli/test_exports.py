"""`wearhouse sql --output`: every format gives the rows back, and text stays text."""

import csv
import zipfile
from datetime import date, datetime

import duckdb
import pyarrow.parquet as pq
import pytest
from python_calamine import CalamineWorkbook

from commands import wearhouse
from wearhouse import WearhouseError
from wearhouse.results import exports
from workspaces import published

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "{=1+1}", "x\r=1", "http://a.invalid"]
FORMATS = [".csv", ".parquet", ".xlsx"]


@pytest.fixture
def session():
    with duckdb.connect() as session:
        session.execute('create table texts as select unnest(?) as "=name"', [FORMULAS])
        yield session


def sheet(path):
    return (
        CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    )


def test_text_in_a_workbook_is_neither_formula_nor_link(session, tmp_path):
    exports.export(session, "from texts", tmp_path / "out.xlsx")
    cells = [cell.replace("_x000D_", "\r") for (cell,) in sheet(tmp_path / "out.xlsx")]
    assert cells == ["=name", *FORMULAS]
    with zipfile.ZipFile(tmp_path / "out.xlsx") as book:
        markup = book.read("xl/worksheets/sheet1.xml").decode()
    assert "<f" not in markup
    assert "<hyperlink" not in markup


def test_no_cell_of_a_csv_begins_like_a_formula(session, tmp_path):
    exports.export(session, "from texts", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(newline="") as file:
        cells = [cell for (cell,) in csv.reader(file)]
    assert cells == [
        "'=name",
        *(f"'{text}" for text in FORMULAS[:6]),
        "{=1+1}",
        "x\n=1",
        FORMULAS[8],
    ]


def test_parquet_keeps_text_as_it_is(session, tmp_path):
    exports.export(session, "/* é */ from texts; -- a comment", tmp_path / "it's.parquet")
    assert pq.read_table(tmp_path / "it's.parquet").to_pydict() == {"=name": FORMULAS}


@pytest.mark.parametrize("ending", FORMATS)
def test_any_query_can_be_exported(session, tmp_path, ending):
    exports.export(session, "pivot (from range(2) t(i)) on i;", tmp_path / f"out{ending}")
    assert (tmp_path / f"out{ending}").stat().st_size
    with pytest.raises(WearhouseError, match="not a query"):
        exports.export(session, "-- nothing", tmp_path / f"out{ending}")


def test_a_workbook_keeps_types_and_loses_no_digits(session, tmp_path):
    cases = {
        "'007'": "007",
        "-2": -2,
        "1.50": 1.5,
        "true": True,
        "null": "",
        "12345678901234567": "12345678901234567",
        "'inf'::double": "inf",
        "date '2024-02-29'": date(2024, 2, 29),
        "date '1800-01-01'": "1800-01-01",
        "timestamptz '2024-01-01 12:00:00+02'": datetime(2024, 1, 1, 10),
        "[1, 2]": "[1, 2]",
    }
    exports.export(session, f"select {', '.join(cases)}", tmp_path / "out.xlsx")
    assert sheet(tmp_path / "out.xlsx")[1] == list(cases.values())


@pytest.mark.parametrize("ending", FORMATS)
def test_a_query_that_fails_midway_leaves_the_old_file(session, tmp_path, ending):
    path = tmp_path / f"out{ending}"
    path.write_text("old")
    with pytest.raises(duckdb.Error, match="late"):
        exports.export(session, "select if(i < 5000, i, error('late')) from range(5001) t(i)", path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


@pytest.mark.parametrize("query", ["from range(10)", "select repeat('x', 40000)"])
def test_what_a_sheet_cannot_hold_is_refused_and_not_cut(session, tmp_path, monkeypatch, query):
    monkeypatch.setattr(exports, "_SHEET_ROWS", 10)
    with pytest.raises(WearhouseError, match="A sheet holds at most"):
        exports.export(session, query, tmp_path / "out.xlsx")
    assert list(tmp_path.iterdir()) == []


def test_the_command_exports_an_analysis_and_replaces_only_when_told(demo, tmp_path):
    path = tmp_path / "list.xlsx"
    path.write_text("mine")
    command = "sql", demo.root, "who_to_call_in", "--output"
    assert "--force" in wearhouse(*command, path, fails=True)
    wearhouse(*command, path, "--force")
    due = published(demo, "from work_list where is_within_capacity order by priority")
    assert [row[1] for row in sheet(path)[1:]] == list(due["asset_id"])
    assert ".parquet" in wearhouse(*command, tmp_path / "list.doc", fails=True)
    assert "no folder" in wearhouse(*command, tmp_path / "nowhere" / "list.csv", fails=True)
