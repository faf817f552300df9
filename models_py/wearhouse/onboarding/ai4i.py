"""Recognise either edition of AI4I 2020, and set it up as the symbolic study has it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from wearhouse.helpers.sql_text import identifier
from wearhouse.ingest.formats.names import name_key
from wearhouse.ingest.formats.table import Table

_AI4I = yaml.safe_load((Path(__file__).with_name("presets") / "ai4i.yml").read_bytes())


def describe_ai4i(
    table: Table, targets: Sequence[str], ignore: Sequence[str]
) -> dict[str, Any] | None:
    """Return the preset's values if the table is an edition of AI4I 2020, or else None."""
    edition = next((e for e, names in _AI4I["editions"].items() if table.has(names[0])), None)
    if edition is None or not all(map(table.has, _AI4I["columns"])):
        return None
    outcomes = list(filter(table.has, _AI4I["editions"][edition]))
    targets = targets or [name for name in outcomes if name_key(name) not in map(name_key, ignore)]
    left_out = set(map(name_key, ignore))

    derived = {}
    for name, expression in _AI4I["derived"].items():
        used = [column for column in _AI4I["columns"] if column in expression]
        if not table.has(name) and not left_out.intersection(map(name_key, used)):
            for column in used:
                expression = expression.replace(
                    identifier(column), identifier(table.spelling(column))
                )
            derived[name] = expression
    return {
        "edition": edition,
        "targets": targets,
        "outcomes": outcomes,
        "derived": derived,
        "codes": {
            column: codes
            for column, codes in _AI4I["codes"].items()
            if table.has(column) and table.holds_only_words(column)
        },
    }
