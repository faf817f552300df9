"""What the words of a column's name, or of a log's entry, suggest that it is."""

import re
import unicodedata


class Words:
    """Matches a name that holds one of these whole words, however it is cased or punctuated."""

    def __init__(self, pattern: str, unless: str = "") -> None:
        self._pattern = re.compile(rf"\b({pattern})\b")
        self._unless = re.compile(rf"\b({unless})\b") if unless else None

    def __call__(self, name: str) -> bool:
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[a-zA-Z])(?=\d)", " ", name)
        bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced))
        words = re.sub(r"[\W_]+", " ", bare).strip().lower()
        return bool(self._pattern.search(words)) and not (
            self._unless and self._unless.search(words)
        )


_DESCRIPTIONS = "type|model|class|group|make|brand|site|depot|location|plant|region|manufacturer"
_SPANS = "time|seconds|minutes|hours?|days?|weeks?|months?|cycles?|steps|life"
_FAILURES = r"fail(ure|ed|s|ures)?|breakdowns?|broken|repair(ed|s)?|ausfall|panne|fall[ao]|haveri"
_HISTORY = "since|count|counts|prior|previous|last|past|total|num|number|cumulative|starts"
_LOOKING_AHEAD = r"will|within|next|future|ahead|soon|in \d+"

is_asset = Words(
    "(asset|machine|device|unit|equipment|vehicle|truck|engine|pump|turbine|motor|drive|serial)"
    "(id|no|nr)?|vin|maschine|anlage|gerat|maskin|maquina|equipo|equipement",
    unless=f"{_DESCRIPTIONS}|{_SPANS}|{_FAILURES}|age|status|state|speed|temp|temperature|load",
)
is_id = Words(r"u?u?id|guid|udi|serial|^(index|key|no|nr|row|row (no|number)|unnamed 0)$")
is_attribute = Words(_DESCRIPTIONS)
is_clock = Words(
    r"timestamp|date ?time|date|^(time|t|ts|day|week|cycle|step)$|time ?step|time (in )?cycles"
    "|epoch|datum|zeit(stempel)?|fecha"
)
is_age = Words(f"{_SPANS}|age|hrs|odometer|mileage|km|runtime", unless="since|per|h|duration")
is_calendar_part = Words("^(year|quarter|month|week|day|hour|minute|weekday|day of (week|year))$")
is_birth = Words(r"(install|commission|manufactur|purchas|deliver)\w*|built|in service")
is_signal = Words("(signal|sensor|tag|metric|parameter|variable|channel)(name)?|measure(ment)?")
may_be_measure = Words("^unit$")
is_value = Words("values?|val|reading|wert|valeur|valor")

is_remaining_life = Words(
    f"rul|ttf|tte|remaining (useful )?({_SPANS})|({_SPANS}) (left|remaining)"
    f"|({_SPANS}) (to|until|till|before) (next )?({_FAILURES}|fault|event|end)"
)
is_failure = Words(f"{_FAILURES}|^(is )?faulty?$|fault (type|mode|flag|class)", unless=_HISTORY)
is_label = Words(r"^(target|label|class|class label|outcome)( \d+)?$")
looks_ahead = Words(_LOOKING_AHEAD)
is_ending = Words(f"{_FAILURES}|event|observed|dead|status")

is_log = Words(rf"{_FAILURES}|faults?|maint\w*|events?|work ?orders?|log|outcomes?|tte")
is_kind = Words(
    "type|kind|category|event|action|activity|art|typ|tipo",
    unless=f"{_FAILURES}|fault|id|no|component|part|asset|machine|equipment|vehicle",
)
is_entry_id = Words(
    r"(work ?)?order|wo|wonum|aufnr|auftrag\w*|ticket|notification|qmnum"
    "|(event|entry|job|case|record|log|failure|repair|incident) ?(id|no|nr|number)|^id$",
    unless="type|kind|status|date|time|text|description",
)
is_component = Words("comp|component|part|subsystem|system|assembly|bauteil")

# In this order: an "unplanned replacement" is a repair, a "planned inspection" is no replacement.
EVENT_KINDS = {
    "retirements": Words(r"(retire|scrap|decommission|dispos)\w*|sold"),
    "repairs": Words(
        f"{_FAILURES}|fault|corrective|unplanned|unscheduled|emergency|reactive|cm|reparatur"
        "|storung",
        unless="no|not|preventive|preventative|planned|scheduled",
    ),
    "other_events": Words(r"(inspe[ck]t|clean|lubric|calibrat|install)\w*|check|audit|test"),
    "replacements": Words(r"prevent\w+|planned|scheduled|replacement|overhaul|pm"),
}


def gives_outcome_away(name: str) -> bool:
    """Return whether a column is named like a remaining life, a failure or a label."""
    return is_remaining_life(name) or is_failure(name) or is_label(name)
