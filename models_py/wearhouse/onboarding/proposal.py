"""Propose settings for the files that a user has."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from wearhouse.errors import WearhouseError
from wearhouse.ingest.formats.names import listed, name_key
from wearhouse.onboarding.date_order import with_likely_order
from wearhouse.onboarding.draft import Draft
from wearhouse.onboarding.exports import find_exports, split_part
from wearhouse.onboarding.fleet_proposal import draft_fleet
from wearhouse.onboarding.keys import find_keys, time_candidates
from wearhouse.onboarding.layouts import recognise
from wearhouse.onboarding.patterns import Namer
from wearhouse.onboarding.public_fleets import draft_layout
from wearhouse.onboarding.rendering import render, validated
from wearhouse.onboarding.request import Request
from wearhouse.onboarding.sampling import Sample, first_rows
from wearhouse.onboarding.snapshots import draft_snapshots
from wearhouse.workspace import Workspace

MOST_EXPORTS = 50


@dataclass(frozen=True)
class Proposal:
    """Proposed settings, and what was found in the data to justify them."""

    text: str
    """The commented `wearhouse.yml`."""
    findings: dict[str, str]


def propose(workspace: Workspace, request: Request) -> Proposal:
    """Examine the user's files, and return valid settings for them."""
    if request.targets and request.names_fleet_columns:
        raise WearhouseError(
            "--target is for snapshots, and --asset, --time and --failure are for a fleet. "
            "Use one or the other."
        )
    if request.failure and split_part(Path(request.failure))[0].is_file():
        request = replace(request, data=[*request.data, Path(request.failure)])
    namer = Namer(workspace, request.data)
    is_plain = len(request.data) == 1 and not (request.targets or request.names_fleet_columns)
    try:
        layout = recognise(request.data[0], namer) if is_plain else None
        draft = draft_layout(layout, request) if layout else _draft(workspace, request, namer)
    except WearhouseError as error:
        raise WearhouseError(_in_terms_of_flags(str(error))) from None
    options = request.files.model_dump(exclude_defaults=True)
    draft.values["files"] = draft.values.get("files", {}) | options
    text = render(draft)
    validated(text)
    return Proposal(text, draft.findings)


def _draft(workspace: Workspace, request: Request, namer: Namer) -> Draft:
    exports, unused = find_exports(request, workspace)
    if len(exports) > MOST_EXPORTS:
        raise WearhouseError(
            f"--data holds {len(exports)} tables with different columns. Name those to use."
        )
    samples = [first_rows(with_likely_order(export)) for export in exports]
    for sample in samples:
        if not len(sample):
            raise WearhouseError(
                f"{sample.export} has a header but no rows. Export it again, or leave it out."
            )
    samples.sort(key=lambda sample: _likeness_to_readouts(sample, request), reverse=True)
    head, *others = samples
    if not request.targets and (keys := find_keys(head, request)):
        draft, used = draft_fleet(head, keys, others, request, namer)
        used.append(head)
    elif not request.targets and (request.names_fleet_columns or _is_dated(head)):
        raise _no_keys(head, request)
    else:
        draft, used = draft_snapshots(samples, request, namer)

    known = [*draft.values["ignore"], *(name for s in used for name in s.export.names)]
    for name in request.ignore:
        if name_key(name) not in map(name_key, known):
            head.column(name, "--ignore")
    unused += [str(s.export) for s in samples if s.export not in [u.export for u in used]]
    encodings = {table.source.encoding for sample in used for table in sample.export.tables}
    if "cp1252" in encodings and not request.files.encoding:
        draft.findings["Encoding"] = "Western European; if any name looks wrong, add --encoding"
    if unused:
        draft.findings["Not used"] = listed(unused)
    return draft


def _likeness_to_readouts(sample: Sample, request: Request) -> tuple[bool, bool, bool, int]:
    """A sort key: readouts have the columns that the user named, a time, and most numbers."""
    named = filter(None, (request.asset, request.time, request.signal, request.value))
    numbers = sum(int(column.values.count()) for column in sample.columns if column.is_number)
    return (
        all(map(sample.find, named)),
        bool(request.time or time_candidates(sample)),
        not sample.is_whole,
        numbers if sample.is_whole else sample.export.size,
    )


def _is_dated(sample: Sample) -> bool:
    return any(column.is_date for column in time_candidates(sample))


def _no_keys(head: Sample, request: Request) -> WearhouseError:
    has_time = request.time or time_candidates(head)
    role, flag = ("asset", "--asset") if has_time else ("time", "--time")
    return WearhouseError(
        f"Cannot tell which column of {head.export} is the {role}: {listed(head.export.names)}. "
        f"Add {flag} COLUMN, or --target COLUMN if each row is an operation of its own."
    )


def _in_terms_of_flags(message: str) -> str:
    """Reword a remedy that names a setting to name the flag of `init`."""
    message = message.replace("list the column under `ignore`", "add --ignore COLUMN")
    keys = r"(?<= )files\.(date_order|decimal_mark|encoding)\b"
    return re.sub(keys, lambda key: "--" + key[1].replace("_", "-"), message)
