"""Propose settings for a table of snapshots: one row for each operation."""

import duckdb

from wearhouse.errors import WearhouseError
from wearhouse.ingest.categories import MOST_CATEGORIES
from wearhouse.ingest.formats.names import listed, name_key
from wearhouse.ingest.ids import is_numeric_id
from wearhouse.onboarding import vocabulary
from wearhouse.onboarding.ai4i import describe_ai4i
from wearhouse.onboarding.draft import Draft
from wearhouse.onboarding.exports import Export
from wearhouse.onboarding.leaks import GIVES_AWAY, restating_targets
from wearhouse.onboarding.patterns import Namer
from wearhouse.onboarding.request import Request
from wearhouse.onboarding.roles import AN_ID, reason_by_name
from wearhouse.onboarding.sampling import Column, Sample


def draft_snapshots(
    samples: list[Sample], request: Request, namer: Namer
) -> tuple[Draft, list[Sample]]:
    """Draft the settings for snapshots. Also return the samples that they use."""
    sample = _labelled_table(samples, request)
    widest = max(sample.export.tables, key=lambda table: len(table.names))
    preset = describe_ai4i(widest, request.targets, request.ignore) or {}
    names = preset.get("targets") or request.targets or _likely_targets(sample, request)
    targets = [sample.column(name, "--target") for name in names]
    others = [column for column in sample.columns if column not in targets]
    outcomes = [
        *map(sample.column, preset.get("outcomes", [])),
        *restating_targets(others, targets),
    ]
    reasons = {
        column.name: reason_by_name(column, request)
        or (GIVES_AWAY if column in outcomes else AN_ID if _is_id(column) else None)
        for column in others
    }
    inputs = [column for column in others if not reasons[column.name]]
    if not inputs:
        raise WearhouseError(f"{sample.export} has no column beside its ids and targets.")
    for column in inputs:
        if column.is_number:
            sample.require_readable(column)

    unlabelled = [s for s in samples if s is not sample and all(s.find(c.name) for c in inputs)]
    # A build takes its columns from the first file, so those without targets go last.
    files = [file for used in (sample, *unlabelled) for file in used.export.files]
    to_score = Export([file for file in files if not file.table.has(names[0])])
    labelled = Export([file for file in files if file.table.has(names[0])])
    data = namer.export(labelled) + namer.export(to_score)
    draft = Draft("snapshots", preset | {"data": data, "targets": list(names)})
    reason = "as you said" if request.targets else "outcomes by their names"
    draft.findings = {
        "Layout": preset.get(
            "edition", f"snapshots in {sample.export}, one row for each operation"
        ),
        "Targets": f"{listed(list(names))} ({reason})",
        "Inputs": listed([column.name for column in inputs]),
        "Derived": listed(list(preset.get("derived", []))),
    }
    if to_score.files:
        draft.findings["To score"] = str(to_score)
    draft.note_left_out({name: reason for name, reason in reasons.items() if reason})
    return draft, [sample, *unlabelled]


def _labelled_table(samples: list[Sample], request: Request) -> Sample:
    if request.targets:
        labelled = [s for s in samples if s.find(request.targets[0])] or samples[:1]
    else:
        labelled = [sample for sample in samples if _likely_targets(sample, request)]
    if len(labelled) > 1:
        names = listed([str(sample.export) for sample in labelled])
        raise WearhouseError(
            f"--data holds several tables with outcomes: {names}. "
            f"Name one: --data {labelled[0].export.tables[0].path}"
        )
    if not labelled:
        raise WearhouseError(
            f"Cannot tell what {samples[0].export} holds; its columns are "
            f"{listed(samples[0].export.names, 12)}. For histories of assets, add --asset COLUMN "
            "--time COLUMN. For one row for each operation, add --target COLUMN, or add the file "
            "that has the outcomes."
        )
    return labelled[0]


def _likely_targets(sample: Sample, request: Request) -> list[str]:
    return [
        column.name
        for column in sample.columns
        if vocabulary.is_failure(column.name) or vocabulary.is_label(column.name)
        if column.is_flag or not vocabulary.is_remaining_life(column.name)
        if 1 < column.distinct <= MOST_CATEGORIES and not column.is_date
        if name_key(column.name) not in map(name_key, request.ignore)
    ]


def _is_id(column: Column) -> bool:
    """Whether a build would take the column for an id."""
    if column.is_words:
        return column.distinct > MOST_CATEGORIES
    if 2 * column.distinct < column.values.count():
        return False
    with duckdb.connect() as session:
        session.register("sample", column.values.to_frame("cell"))
        return is_numeric_id(session, "sample", "cell", column.name)
