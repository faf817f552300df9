"""Parquet, workbooks and DuckDB files give what the same table gives as text."""

import subprocess
import sys
import zipfile
from datetime import datetime

import duckdb
import pytest

from files.tables import opened, read, write_workbook
from wearhouse.errors import WearhouseError
from wearhouse.ingest.formats.opening import parts_of
from wearhouse.ingest.formats.table import reading

ROWS = """
    from (values
        ('007', 0.1::double + 0.2, timestamptz '2024-01-31 12:00:00+02', '1,5'),
        (null, null, null, null),
        ('b', 'nan', null, 'high')
    ) as rows("Asset ID", wear, "at", file_index)
"""


def write_typed(path, kind):
    with duckdb.connect(path if kind == "duckdb" else ":memory:") as session:
        is_table = kind == "duckdb"
        session.execute(
            f"create table t as {ROWS}"
            if is_table
            else f"copy ({ROWS}) to '{path}' (format {kind})"
        )
    return path


@pytest.mark.parametrize("kind", ["parquet", "duckdb"])
def test_typed_files(tmp_path, kind):
    path = write_typed(tmp_path / "export.dat", kind)
    assert read(path) == [("007", 0.1 + 0.2), ("b", None)]
    assert read(path, None, "at", "timestamp")[0] == ("007", datetime(2024, 1, 31, 10))
    table = opened(path)
    assert [table.holds_dates("at"), table.holds_mostly_numbers("wear")] == [True, True]
    with pytest.raises(WearhouseError, match="row 3: 'high' in column 'file_index' is not a num"):
        read(path, None, "file_index")
    with pytest.raises(WearhouseError, match=r"row 1: .* in column 'at' is a date"):
        read(path, None, "at")


def test_a_sheet(tmp_path):
    rows = [
        ["Export"],
        [],
        ["", "asset_id", "wear", "at"],
        ["", "007", 1.234, datetime(2024, 1, 2)],
    ]
    rows += [["", 17, "2,5", "13/01/2024 10:30"], ["", "c", "#N/A", ""]]
    path = write_workbook(tmp_path / "export.dat", data=rows, spare=[])
    assert read(path) == [("007", 1.234), ("17", 2.5), ("c", None)]
    stamps = [at for _, at in read(path, None, "at", "timestamp")]
    assert stamps == [datetime(2024, 1, 2), datetime(2024, 1, 13, 10, 30), None]
    write_workbook(path, data=[*rows, ["", "d", "#DIV/0!"]])
    with pytest.raises(WearhouseError, match="row 7: '#DIV/0!' in column 'wear'"):
        read(path)


def test_one_of_several_parts_must_be_named(tmp_path):
    head = ["asset_id", "wear"]
    book = write_workbook(tmp_path / "b.xlsx", May=[head, ["a", 5]], June=[head, ["a", 6]])
    assert read(book, part="june") == [("a", 6)]
    with pytest.raises(WearhouseError, match=r"several sheets; .* b.xlsx#May"):
        read(book)
    database = write_typed(tmp_path / "p.duckdb", "duckdb")
    with duckdb.connect(database) as session:
        session.execute("create schema s; create table s.t as select 'z' as asset_id, 2 as wear")
    assert parts_of(database) == ["s.t", "t"]
    assert read(database, part="s.t") == [("z", 2)]
    with pytest.raises(WearhouseError, match="has no table 'u'"):
        read(database, part="u")


@pytest.mark.parametrize("kind", ["parquet", "duckdb", "xlsx"])
@pytest.mark.parametrize("damage", ["cut", "overwritten"])
def test_a_damaged_file_is_named(tmp_path, kind, damage):
    path = tmp_path / "export"
    if kind == "xlsx":
        write_workbook(path, data=[["asset_id", "wear"], *([n, n] for n in range(500))])
    else:
        write_typed(path, kind)
    whole = path.read_bytes()
    half = len(whole) // 2
    overwritten = whole[:20] + b"\xff" * half + whole[20 + half :]
    with pytest.raises(WearhouseError, match=r"export.* (damaged|cannot be read)"):
        read(path, whole[:half] if damage == "cut" else overwritten)


def test_a_zip_archive_is_no_workbook(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.csv", "asset_id,wear\n")
    with pytest.raises(WearhouseError, match="Unpack it"):
        read(tmp_path / "a.zip")


def test_a_database_in_use_is_named(tmp_path):
    path = write_typed(tmp_path / "p.duckdb", "duckdb")
    read(path)
    script = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path], **pipes) as other:
        assert other.stdout.readline()
        try:
            with pytest.raises(WearhouseError, match="open in another program"):
                read(path)
        finally:
            other.communicate(b"\n")


def test_a_fault_of_the_warehouse_is_not_blamed_on_the_file(tmp_path):
    table = opened(write_typed(tmp_path / "export", "parquet"))
    with pytest.raises(duckdb.IOException), reading([table]) as rows:
        duckdb.sql(f"copy (from {rows}) to '{tmp_path}/no/such/folder.csv'")
