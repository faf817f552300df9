"""Put the report together and write it."""

from importlib.metadata import distribution
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from wearhouse.errors import WearhouseError
from wearhouse.helpers import wording
from wearhouse.helpers.atomic_writes import draft_of
from wearhouse.onboarding.sample import holds_sample
from wearhouse.report.ownership import require_own_report
from wearhouse.report.sections import (
    comparison,
    data_quality,
    evidence,
    overview,
    rules,
    snapshots,
    symbolic_study,
    work_list,
)
from wearhouse.report.source import Source
from wearhouse.results.parts import BUILD, COMPARISON, FLEET, SNAPSHOTS, SYMBOLIC_STUDY
from wearhouse.results.reading import own_queries
from wearhouse.workspace import Workspace

# The sections in order, each with the part that it reads.
_SECTIONS = (
    (FLEET, evidence),
    (COMPARISON, comparison),
    (SNAPSHOTS, rules),
    (SNAPSHOTS, snapshots),
    (SYMBOLIC_STUDY, symbolic_study),
    (BUILD, data_quality),
)


def write_report(workspace: Workspace, path: Path | None = None, *, force: bool = False) -> Path:
    """Write the report, and return its path.

    Unless `force`, it replaces no file but an earlier report.
    """
    path = path or workspace.report
    if path.suffix.lower() not in {".html", ".htm"}:
        raise WearhouseError(f"{path} must end in .html.")
    if not force:
        require_own_report(path)
    with own_queries(workspace) as results:
        source = Source(results)
        sections = (section.read(source) for part, section in _SECTIONS if part.is_in(results))
        page = _template().render(
            name=workspace.root.resolve().name,
            is_simulated=holds_sample(workspace),
            overview=overview.read(source),
            work_list=work_list.read(source) if FLEET.is_in(results) else None,
            sections=[section for section in sections if section],
            omissions=source.omissions,
            plotly=_plotly(),
        )
    with draft_of(path) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")
    return path


def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("wearhouse.report", "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    environment.filters |= {"number": wording.number, "percent": wording.percent}
    return environment.get_template("page.html.j2")


def _plotly() -> Markup:
    """Return plotly.js, read from the plotly package without importing that."""
    script = distribution("plotly").locate_file("plotly/package_data/plotly.min.js")
    return Markup(Path(str(script)).read_text(encoding="utf-8"))
