"""Read a small file as the loader would, without dbt."""

import zipfile
from datetime import datetime
from xml.sax.saxutils import escape

import duckdb
from hypothesis import HealthCheck, settings

from wearhouse.ingest.formats.opening import open_table
from wearhouse.ingest.formats.table import reading
from wearhouse.settings.files import FileSettings

quickly = settings(
    derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)


def opened(path, part=None, **options):
    return open_table(path, ["asset_id"], "fleet.asset", FileSettings(**options), part=part)


def read(path, content=None, column="wear", kind="number", **options):
    """Rows of the id and one more column."""
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    table = opened(path, **options)
    with reading([table]) as rows:
        query = f"select {table.key('asset_id')}, {getattr(table, kind)(column)} from {rows}"
        return duckdb.sql(query).fetchall()


def write_workbook(path, **sheets):
    """The least xlsx that holds text, numbers, dates and error values."""

    def cell(value):
        if isinstance(value, datetime):
            return f'<c t="d"><v>{value.isoformat()}</v></c>'
        if not isinstance(value, str):
            return f"<c><v>{value}</v></c>"
        if value.startswith("#"):
            return f'<c t="e"><v>{value}</v></c>'
        return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else "<c/>"

    def relations(targets, kind):
        kind = f"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}"
        links = (
            f'<Relationship Id="r{n}" Type="{kind}" Target="{t}"/>' for n, t in enumerate(targets)
        )
        return f"<Relationships>{''.join(links)}</Relationships>"

    parts = [f"worksheets/{number}.xml" for number in range(len(sheets))]
    names = "".join(f'<sheet name="{name}" r:id="r{n}"/>' for n, name in enumerate(sheets))
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("_rels/.rels", relations(["xl/workbook.xml"], "officeDocument"))
        book.writestr("xl/workbook.xml", f"<workbook><sheets>{names}</sheets></workbook>")
        book.writestr("xl/_rels/workbook.xml.rels", relations(parts, "worksheet"))
        for part, rows in zip(parts, sheets.values(), strict=True):
            body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
            book.writestr(f"xl/{part}", f"<worksheet><sheetData>{body}</sheetData></worksheet>")
    return path
