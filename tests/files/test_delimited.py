"""A text file as people save it reads as the clean one, or is refused with its place."""

import gzip

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

from files.tables import opened, quickly, read
from wearhouse.errors import WearhouseError
from wearhouse.ingest.formats.opening import open_table
from wearhouse.ingest.formats.table import reading
from wearhouse.settings.files import FileSettings

MANY = "".join(f"a{n},{n}\n" for n in range(9000))


@quickly
@given(
    delimiter=st.sampled_from(",;\t|"),
    decimal=st.sampled_from(".,"),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp1252", "utf-16"]),
    title=st.sampled_from([[], [["Fleet export, week 3"], [""]], [["Export", "", ""]]]),
    header=st.sampled_from([["asset_id", "wear"], [" Asset ID ", "WEAR"], ["Asset\nID", "wear"]]),
    missing=st.sampled_from(["", "NA", "#N/A", "NaN", "null", "inf"]),
    empty=st.sampled_from([[], [[""]], [["", ""]], [["  "]]]),
    swapped=st.booleans(),
    zipped=st.booleans(),
)
def test_saved_forms_read_alike(
    tmp_path, delimiter, decimal, newline, encoding, title, header, missing, empty, swapped, zipped
):
    rows = [header, ["007", f"1{decimal}5"], *empty, ["NA", missing], ["é", "-3"], *empty]
    lines = [
        delimiter.join(
            f'"{cell}"' if delimiter in cell or "\n" in cell else cell
            for cell in (row[::-1] if swapped else row)
        )
        for row in title + rows
    ]
    content = (newline.join(lines) + newline).encode(encoding)
    found = read(tmp_path / "f.dat", gzip.compress(content) if zipped else content)
    assert found == [("007", 1.5), ("NA", None), ("é", -3)]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Müller", "Å", "Señal", "5 °C", "Größe à côté", "€ ÆØÅ")),
        *((name, "utf-8") for name in ("µ€²", "§", "ポンプ", "Łódź", "Ж", "مضخة")),
        ("ポンプ é", "utf-16"),
    ],
)
@pytest.mark.parametrize("above", ["", MANY], ids=["short", "long"])
def test_accents_and_scripts(tmp_path, name, encoding, above):
    content = f"asset_id,wear\n{above}{name},1\n".encode(encoding)
    assert read(tmp_path / "f.csv", content)[-1] == (name, 1)


def test_a_named_encoding(tmp_path):
    content = "asset_id,wear\nŁódź,1\n".encode("cp1250")
    assert read(tmp_path / "f.csv", content, encoding="cp1250") == [("Łódź", 1)]
    with pytest.raises(WearhouseError, match="line 2 is not utf-8"):
        read(tmp_path / "f.csv", content, encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("asset_id,wear\na,1\nb,high\n", r"f.csv, line 3: 'high' in column 'wear' is not a number"),
        ("asset_id,wear,x\na,1,2\nb,2", "line 3: 'b,2' has 2 cells where the table has 3"),
        ("asset_id,wear\na,1\nb,2,3\n", "line 3: 'b,2,3' has 3 cells"),
        ('asset_id,wear\na,"1,234"\n', "may mark decimals or thousands"),
        ("asset_id;wear\na;1,5\nb;2,5\nc;1.2\n", r"line 4: '1.2' .* decimal comma"),
        ("asset_id;wear\na;754\nb;1.458\n", "line 3: '1.458' .* files.decimal_mark"),
        ("asset_id,wear\na,2024-01-31\n", "is a date"),
        ("asset_id,wear,Wear\na,1,2\n", "two columns are named 'wear'"),
        ("truck,wear\na,1\n", "no header with a column 'asset_id'"),
        ("\n", "is empty"),
        ("asset_id,x,wear\n-,h,mm\na,1,2\n", "line 2: '-,h,mm' is a row of units"),
        ('asset_id,wear\na,1\n"b,2\nc,3\n', "line 3 has a quote"),
        ('wear,asset_id\n1,a\n2,"b\n3,c\n', "line 3 has a quote"),
        ("asset_id,wear\na,1\nb,2\nTotal,3\n", "line 4: 'Total,3' is a totals row"),
        ("asset_id,x,wear\na,1,1\nb,1,2\n,,3\n,,9\n\n", "line 4: ',,3' is a totals row"),
        ("asset_id,x,wear\na,1,1\na Total,,1\nb,1,2\n", "line 3: .* is a totals row"),
        ("asset_id,wear\na,1\nTotal,1\nb,2\n", "line 3: .* is a totals row"),
        ("<<<<<<< HEAD\nasset_id,wear\na,1\n", "line 1: .* merge conflict"),
        (f"asset_id,wear\n{MANY}<<<<<<< HEAD\na,1\n", "line 9002: .* merge conflict"),
        (f"asset_id,wear\n{MANY}Sum,5\n", "line 9002: .* totals row"),
        ("asset_id,wear\na,1\nasset_id,wear\nb,2\n", "line 3: .* repeats the header"),
        (gzip.compress(f"asset_id,wear\n{MANY}".encode())[:-40], "damaged or cut short"),
        (bytes(range(256)) * 9, "is not text"),
    ],
    ids=lambda value: repr(value[-24:]),
)
def test_bad_files_are_refused_with_the_cause(tmp_path, content, message):
    with pytest.raises(WearhouseError, match=message):
        read(tmp_path / "f.csv", content)


@pytest.mark.parametrize(
    ("content", "mark"),
    [
        ('asset_id,wear\na,"1,234.5"\nb,"2,000"\n', None),
        ("asset_id;wear\na;1.234,5\nb;2.000\n", None),
        ("asset_id;wear\na;1'234.5\nb;2 000\n", None),
        ("asset_id;wear\na;1234,500\nb;2.000\n", "point"),
    ],
)
def test_grouped_thousands_follow_the_files_decimal_mark(tmp_path, content, mark):
    assert read(tmp_path / "f.csv", content, decimal_mark=mark) == [("a", 1234.5), ("b", 2000)]


def test_the_decimal_mark_may_show_late_or_be_set(tmp_path):
    late = "asset_id;wear\nb;1.458\n" + MANY.replace(",", ";") + "c;0,5\n"
    assert read(tmp_path / "f.csv", late)[0] == ("b", 1458)
    never = "asset_id;wear\nb;1.458\n"
    assert read(tmp_path / "f.csv", never, decimal_mark="point") == [("b", 1.458)]
    assert read(tmp_path / "f.csv", never, decimal_mark="comma") == [("b", 1458)]


def test_a_name_is_no_pattern(tmp_path):
    (tmp_path / "f1.csv").write_text("asset_id,wear\nother,9\n")
    assert read(tmp_path / "f[1].csv", "asset_id,wear\n17.0,1\n") == [("17", 1)]


def test_a_customer_may_be_called_total(tmp_path):
    content = "customer,asset_id,wear\nTotal,a,1\nTotal,a,2\nTotal,b,3\n"
    assert len(read(tmp_path / "f.csv", content)) == 3


def test_mixed_line_ends(tmp_path):
    assert read(tmp_path / "f.csv", "asset_id,wear\r\na,1\nb,2\r\n") == [("a", 1), ("b", 2)]


def test_notes_with_line_breaks_and_inch_marks(tmp_path):
    content = 'Log\nasset_id,note,wear\na,"one,\n""two""",1\n\nb,12" pipe,2\n'
    assert read(tmp_path / "f.csv", content) == [("a", 1), ("b", 2)]
    with pytest.raises(WearhouseError, match=r"f\.csv, line 6"):
        read(tmp_path / "f.csv", content.replace("pipe,2", "pipe,x2"))


def test_values_without_a_header_are_named_unless_they_are_a_row_index(tmp_path):
    (tmp_path / "f.csv").write_text(",asset_id,,wear,\n0,a,,1,x\n")
    assert opened(tmp_path / "f.csv").names == ["asset_id", "wear", "unnamed 5"]


def test_a_header_is_found_with_no_column_known(tmp_path):
    (tmp_path / "f.csv").write_text(
        "Export, by Bo\nPrinted;2024-01-31\nSite;Nord;Hall\n\nid;at;a;b\n7;1;2,5;3\n"
    )
    assert open_table(tmp_path / "f.csv", [], "", FileSettings()).names == ["id", "at", "a", "b"]


def test_bare_rows_with_trailing_spaces(tmp_path):
    (tmp_path / "f.txt").write_text("1 2.5  \n2 -3\n")
    table = open_table(tmp_path / "f.txt", [], "", FileSettings(), header=["unit", "wear"])
    with reading([table]) as rows:
        assert duckdb.sql(f"select {table.number('wear')} from {rows}").fetchall() == [
            (2.5,),
            (-3,),
        ]


def test_files_of_one_layout_are_read_together_in_order(tmp_path):
    contents = [b"asset_id,wear\nb,1.5\n", gzip.compress(b"Asset ID,wear\na,2.5\n")]
    contents += [b"wear,asset_id\n1.5,c\n", b'asset_id,wear\nc,"1,5"\n']
    for number, content in enumerate(contents):
        (tmp_path / str(number)).write_bytes(content)
    tables = [opened(tmp_path / str(number)) for number in range(4)]
    assert [table.layout == tables[0].layout for table in tables] == [True, True, False, False]
    with reading(tables[:2]) as rows:
        query = f"select file_index, {tables[0].key('asset_id')} from {rows}"
        assert duckdb.sql(query).fetchall() == [(0, "b"), (1, "a")]


@quickly
@given(
    mark=st.sampled_from(".,"),
    cells=st.lists(
        st.sampled_from(["1", "", "NA", "-2{}5", "1.234", "1,234", "1e3", "inf", " 7", "x", "1;2"]),
        max_size=3,
    ),
    row=st.sampled_from(["", ";", " ", "NA;1", "b", "Total;", '"c;1', "d;1;", "=======", ";NA"]),
)
def test_assuming_numbers_gives_the_careful_result_or_none(tmp_path, mark, cells, row):
    lines = ["asset_id;wear", *[f"a;0{mark}5"] * 4, row, *(f"b;{c.format(mark)}" for c in cells)]
    (tmp_path / "f.csv").write_text("\n".join([*lines, "z;1", "z;2"]))

    def result(quick):
        try:
            table = opened(tmp_path / "f.csv")
            table = table.assuming_numbers(["wear"]) if quick else table
            with reading([table]) as rows:
                query = f"select {table.key('asset_id')}, {table.number('wear')} from {rows}"
                return duckdb.sql(query).fetchall()
        except WearhouseError:
            return None

    is_clean = row in ("", ";", "NA;1") and set(cells) <= {"1", "", "-2{}5"}
    assert result(quick=True) in ([result(quick=False)] + [None] * (not is_clean))
