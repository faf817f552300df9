"""A file as people save it reads as the clean one, or is refused with its place."""

import duckdb
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wearhouse.errors import WearhouseError
from wearhouse.loading.delimited import open_with_header, open_without_header


def read(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    table = open_with_header(path, ["asset_id"], "fleet.asset")
    query = f"select {table.text('asset_id')}, {table.number('wear')} from {table.source}"
    with table.explaining_errors():
        return duckdb.sql(query).fetchall()


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    delimiter=st.sampled_from(",;\t|"),
    decimal=st.sampled_from(".,"),
    newline=st.sampled_from(["\n", "\r\n"]),
    mark=st.sampled_from(["", "\ufeff"]),
    title=st.sampled_from([[], [["Fleet export, week 3"], [""]], [["Export", "", ""]]]),
    header=st.sampled_from([["asset_id", "wear"], [" Asset ID ", "WEAR"]]),
    missing=st.sampled_from(["", "NA", "#N/A", "NaN", "null", "inf"]),
    empty=st.sampled_from([[], [[""]], [["", ""]], [["  "]]]),
    swapped=st.booleans(),
)
def test_saved_forms_read_alike(
    tmp_path, delimiter, decimal, newline, mark, title, header, missing, empty, swapped
):
    rows = [header, ["007", f"1{decimal}5"], *empty, ["NA", missing], ["é", "-3"], *empty]
    lines = [
        delimiter.join(f'"{c}"' if delimiter in c else c for c in (row[::-1] if swapped else row))
        for row in title + rows
    ]
    found = read(tmp_path / "f.csv", mark + newline.join(lines) + newline)
    assert found == [("007", 1.5), ("NA", None), ("é", -3)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("asset_id,wear\na,1\nb,high\n", r"f.csv, line 3: 'high' in column 'wear' is not a number"),
        (
            "asset_id,wear,x\na,1,2\nb,2",
            r"f.csv, line 3: the row has 2 cells where the table has 3",
        ),
        ("asset_id,wear\na,1\nb,2,3\n", r"f.csv, line 3: the row has 3 cells"),
        ('asset_id,wear\na,"1,234"\n', "may mark decimals or thousands"),
        ("asset_id;wear\na;1,5\nb;2,5\nc;1.2\n", r"line 4: '1.2' .* decimal comma"),
        ("asset_id;wear\na;754\nb;1.458\n", "line 3: '1.458' .* may mark decimals or thousands"),
        ("asset_id,wear\na,2024-01-31\n", "is a date"),
        ("asset_id,wear,Wear\na,1,2\n", "two columns are named 'wear'"),
        ("truck,wear\na,1\n", "no header with a column 'asset_id'"),
        ("asset_id,wear\né,1\n".encode("cp1252"), "not UTF-8"),
        ("\n", "is empty"),
        ('asset_id,wear\na,1\n"b,2\nc,3\n', "f.csv, line 3"),
        ('wear,asset_id\n1,a\n2,"b\n3,c\n', "f.csv, line 3"),
    ],
)
def test_bad_files_are_refused_with_the_cause(tmp_path, content, message):
    with pytest.raises(WearhouseError, match=message):
        read(tmp_path / "f.csv", content)


@pytest.mark.parametrize(
    "content",
    ['asset_id,wear\na,"1,234.5"\nb,"2,000"\n', "asset_id;wear\na;1.234,5\nb;2.000\n"],
)
def test_grouped_thousands_follow_the_files_decimal_mark(tmp_path, content):
    assert read(tmp_path / "f.csv", content) == [("a", 1234.5), ("b", 2000)]


def test_a_name_is_no_pattern(tmp_path):
    (tmp_path / "f1.csv").write_text("asset_id,wear\nother,9\n")
    assert read(tmp_path / "f[1].csv", "asset_id,wear\n17.0,1\n") == [("17.0", 1)]


def test_mixed_line_ends(tmp_path):
    assert read(tmp_path / "f.csv", "asset_id,wear\r\na,1\nb,2\r\n") == [("a", 1), ("b", 2)]


def test_bare_rows_with_trailing_spaces(tmp_path):
    (tmp_path / "f.txt").write_text("1 2.5  \n2 -3\n")
    table = open_without_header(tmp_path / "f.txt", ["unit", "wear"])
    query = f"select {table.number('wear')} from {table.source}"
    assert duckdb.sql(query).fetchall() == [(2.5,), (-3,)]
