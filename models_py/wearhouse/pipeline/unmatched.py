"""Find new deliveries that no setting takes, in the folders that the settings look into.

`.wearhouse/left_out.json` lists the files that are left out on purpose: those that were there when
a run first looked into their folder, those that a build has named, and the user's own exports.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from wearhouse.errors import WearhouseError
from wearhouse.helpers.atomic_writes import draft_of
from wearhouse.helpers.digests import digest
from wearhouse.helpers.tables import has_table
from wearhouse.ingest.formats.names import listed
from wearhouse.ingest.inputs import InputFile, files_beside, patterns_of
from wearhouse.results.reading import open_results
from wearhouse.settings.reading import read_settings
from wearhouse.settings.root import Settings
from wearhouse.workspace import Workspace

_LEFT_OUT, _VERDICTS = "left_out.json", "deliveries.json"


def find_unmatched(workspace: Workspace, settings: Settings) -> list[str]:
    """Their names. A copy of a file that the ledger knows, as in an archive, is none of them."""
    record = _read(workspace, _LEFT_OUT)
    left_out = set(record.get("files", []))
    new = {
        file.name: file
        for folder, files in files_beside(workspace, settings).items()
        if folder in record.get("folders", [])
        for file in files
        if _key(workspace, file.path) not in left_out
    }
    contents = _contents_of_deliveries(workspace, settings, list(new.values()))
    known = _known_contents(workspace) if contents else set()
    return [name for name, content in contents.items() if content not in known]


def unmatched_warning(name: str, settings: Settings) -> str:
    """Return what to tell the user about a file that fits no pattern."""
    return f"{_advice(name, settings)} To leave it out, move it away or run `wearhouse build`."


def accept_unmatched(workspace: Workspace) -> list[str]:
    """Leave them out from now on, and give a last line on each."""
    settings = read_settings(workspace.settings_file)
    names = find_unmatched(workspace, settings)
    leave_out(workspace, map(workspace.input_file, names))
    return [f"{_advice(name, settings)} It will not be named again." for name in names]


def note_folders(workspace: Workspace, settings: Settings) -> None:
    """At the start of a run: leave out what lies in folders that no run has looked into yet."""
    record, beside = _read(workspace, _LEFT_OUT), files_beside(workspace, settings)
    new = beside.keys() - record.get("folders", [])
    # Once a file has gone, another under its name is new.
    kept = {key for key in record.get("files", []) if (workspace.root / key).exists()}
    kept |= {_key(workspace, file.path) for folder in new for file in beside[folder]}
    _write(workspace, _LEFT_OUT, {"folders": sorted(beside), "files": sorted(kept)})


def leave_out(workspace: Workspace, paths: Iterable[Path]) -> None:
    """Record that these files are not to be named as unmatched."""
    record = _read(workspace, _LEFT_OUT)
    files = {*record.get("files", []), *(_key(workspace, path) for path in paths)}
    _write(workspace, _LEFT_OUT, record | {"files": sorted(files)})


def _advice(name: str, settings: Settings) -> str:
    patterns = [pattern for patterns in patterns_of(settings).values() for pattern in patterns]
    return (
        f"Not loaded: {name} looks like a delivery, but fits no pattern of the settings "
        f"({listed(patterns)}). To load it, rename it or add it to wearhouse.yml."
    )


def _contents_of_deliveries(
    workspace: Workspace, settings: Settings, files: list[InputFile]
) -> dict[str, str]:
    """By name. Verdicts are kept, so that a refresh with nothing new opens no file twice."""
    if not files:
        return {}
    from wearhouse.ingest.contents import content_of
    from wearhouse.ingest.deliveries import looks_like_a_delivery

    setup, before = digest(settings.model_dump()), _read(workspace, _VERDICTS)
    keys = {digest(file.name, file.state, setup): file for file in files}
    verdicts = {
        key: before[key]
        if key in before
        else looks_like_a_delivery(file, settings) and content_of(file)
        for key, file in keys.items()
    }
    _write(workspace, _VERDICTS, verdicts)
    return {keys[key].name: content for key, content in verdicts.items() if content}


def _known_contents(workspace: Workspace) -> set[str]:
    with suppress(WearhouseError), open_results(workspace) as results:
        if has_table(results, "main.loads"):
            return {content for (content,) in results.sql("select content from loads").fetchall()}
    return set()


def _key(workspace: Workspace, path: Path) -> str:
    """Relative inside the workspace, so that it holds when that moves."""
    place, root = path.parent.resolve() / path.name, workspace.root.resolve()
    return (place.relative_to(root) if place.is_relative_to(root) else place).as_posix()


def _read(workspace: Workspace, name: str) -> dict[str, Any]:
    with suppress(OSError, ValueError):
        return dict(json.loads((workspace.private / name).read_bytes()))
    return {}


def _write(workspace: Workspace, name: str, record: dict[str, Any]) -> None:
    """An account that may only read the workspace goes without."""
    if record != _read(workspace, name):
        with suppress(WearhouseError), draft_of(workspace.private / name) as draft:
            draft.write_text(json.dumps(record, indent=1))
