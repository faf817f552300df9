"""Say of each further column of a fleet whether it is a signal, an attribute or left out."""

from dataclasses import dataclass, field

from wearhouse.ingest.formats.names import name_key
from wearhouse.onboarding import vocabulary
from wearhouse.onboarding.histories import History
from wearhouse.onboarding.leaks import GIVES_AWAY, foretells_failure
from wearhouse.onboarding.request import Request
from wearhouse.onboarding.sampling import Column, Sample

AN_ID, A_DATE, ASKED = "an id", "a date, or part of one", "named with --ignore"
WORDS = "holds words, not numbers"
_MOST_WORDS_OF_A_SMALL_FLEET = 5


@dataclass
class Roles:
    """A fleet's columns, sorted into signals, attributes and those left out."""

    signals: list[History] = field(default_factory=list)
    attributes: list[str] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    """The reason for leaving each column out, by its name."""


def reason_by_name(column: Column, request: Request) -> str | None:
    """Return why a column is left out, if its name or its being a date settles that."""
    if name_key(column.name) in map(name_key, request.ignore):
        return ASKED
    if vocabulary.gives_outcome_away(column.name):
        return GIVES_AWAY
    return A_DATE if column.is_date else None


def assign_roles(
    columns: list[History], long_signals: list[History], head: Sample, request: Request
) -> Roles:
    """Decide for each column whether it is a signal, an attribute or left out."""
    roles = Roles()
    for history in [*columns, *long_signals]:
        name = history.column.name
        reason = reason_by_name(history.column, request)
        if reason := reason or (GIVES_AWAY if foretells_failure(history) else None):
            roles.left_out[name] = reason
        elif history in long_signals and history.column.is_number:
            roles.signals.append(history)
        elif history not in long_signals and _describes_the_asset(history):
            roles.attributes.append(name)
        elif reason := _reason_against_signal(history, head):
            roles.left_out[name] = reason
        elif long_signals:
            roles.left_out[name] = "neither the signal's name nor its value"
        else:
            roles.signals.append(history)
    return roles


def _describes_the_asset(history: History) -> bool:
    """Whether it is an attribute. One that changes, as a status does, may tell the outcome."""
    column = history.column
    is_named = vocabulary.is_attribute(column.name)
    if history.changes_within_assets and not (is_named and column.is_words):
        return False
    if column.distinct < 2:
        return is_named
    if column.is_number and not vocabulary.is_id(column.name):
        return True
    return column.distinct <= max(_MOST_WORDS_OF_A_SMALL_FLEET, history.rows["asset"].nunique() / 2)


def _reason_against_signal(history: History, head: Sample) -> str | None:
    column = history.column
    if vocabulary.is_id(column.name) or _numbers_the_rows(head.find(column.name)):
        return AN_ID
    if column.is_words:
        return WORDS if history.changes_within_assets or column.distinct < 2 else AN_ID
    return A_DATE if vocabulary.is_calendar_part(column.name) else None


def _numbers_the_rows(column: Column | None) -> bool:
    if column is None or vocabulary.is_age(column.name):
        return False
    return column.distinct == len(column.text) and (column.values.diff().abs() == 1).mean() > 0.9
