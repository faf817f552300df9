"""Propose settings for a folder of files."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import jinja2
import yaml

from wearhouse.errors import WearhouseError
from wearhouse.loading.columns import find_signals
from wearhouse.loading.fleet import open_readouts
from wearhouse.onboarding.counters import measure_movements
from wearhouse.onboarding.layouts import Layout, recognise
from wearhouse.onboarding.snapshots import describe_table, find_table
from wearhouse.settings.root import Settings
from wearhouse.workspace import Workspace


@dataclass(frozen=True)
class Proposal:
    text: str
    """The commented `wearhouse.yml`."""
    findings: dict[str, str]


def propose(workspace: Workspace, data: Path, targets: list[str], ignore: list[str]) -> Proposal:
    if not data.exists():
        raise WearhouseError(f"{data} does not exist. Give --data the folder of your files.")

    def name_of(path: Path) -> str:
        path, root = path.parent.resolve() / path.name, workspace.root.resolve()
        return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()

    if not targets and (layout := recognise(data, name_of)):
        return _propose_fleet(workspace, layout, ignore)
    table = find_table(data)
    values, roles = describe_table(table, targets, ignore)
    findings = {
        "Layout": values.get("edition", "a table of snapshots"),
        "Targets": _some(values["targets"]),
        "Inputs": _some(roles["input"]),
        "Derived": _some(roles.get("derived", [])),
        "Left out": _some(values["ignore"]),
    }
    return Proposal(_render("snapshots", file=name_of(table), **values), findings)


def _propose_fleet(workspace: Workspace, layout: Layout, ignore: list[str]) -> Proposal:
    # The preset itself says how its files are to be read.
    draft = Settings.model_validate(yaml.safe_load(_render(layout.preset, splits=layout.splits)))
    fleet = draft.fleet
    table = open_readouts(workspace.input_file(fleet.splits["train"].readouts[0]), fleet)
    wordy = [name for name in find_signals([table], fleet) if table.holds_only_words(name)]
    movements = measure_movements(table, fleet.model_copy(update={"ignore": wordy + ignore}))
    counters = [movement for movement in movements if movement.is_counter]
    gauges = [movement for movement in movements if not movement.is_counter]
    text = _render(
        layout.preset,
        splits=layout.splits,
        counters=counters,
        gauges=gauges,
        prices=fleet.prices,
        ignore=wordy + ignore,
    )
    findings = {
        "Layout": f"{layout.name}, with the splits {', '.join(layout.splits)}",
        "Counters": _some([movement.signal for movement in counters]),
        "Gauges": _some([movement.signal for movement in gauges]),
    }
    if wordy:
        findings["Left out, as they hold words"] = _some(wordy)
    return Proposal(text, findings)


def _render(preset: str, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("presets")),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["scalar"] = _scalar
    return environment.get_template(f"{preset}.yml.j2").render(values)


def _scalar(value: object) -> str:
    """Bare only where YAML reads it back unchanged: `171_0` would become the number 1710."""
    if isinstance(value, str) and re.fullmatch(r"\w[\w./-]*|/[\w./-]+", value):
        is_plain = yaml.safe_load(value) == value if value[0].isalpha() else value[0] == "/"
        if is_plain:
            return value
    return json.dumps(value, ensure_ascii=False)


def _some(names: list[str], most: int = 8) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more or "none"
