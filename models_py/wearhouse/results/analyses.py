"""The dbt project's analyses, as queries on the published tables."""

from jinja2 import Template

from wearhouse.errors import WearhouseError
from wearhouse.workspace import DBT_PROJECT


def analysis_query(name: str) -> str:
    """Return the SQL of a named analysis, with each `ref` as a published table."""
    files = {file.stem: file for file in sorted(DBT_PROJECT.glob("analyses/*.sql"))}
    if name not in files:
        raise WearhouseError("\n  ".join([f"There is no analysis {name!r}. These exist:", *files]))
    # A published table has its model's name.
    return Template(files[name].read_text(encoding="utf-8")).render(ref=str)
