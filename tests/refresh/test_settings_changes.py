"""Every setting redoes the work that depends on it, and a new setting has to say which that is."""

import copy

import pytest

from wearhouse.ingest.fields import reading_digest
from wearhouse.ingest.inputs import Source
from wearhouse.ingest.store import TABLES
from wearhouse.settings.root import Settings
from wearhouse.steps import cache_keys

BASE = {
    "fleet": {
        "train": {"readouts": "r.csv", "events": "log.csv"},
        "event_kind": "kind",
        "repairs": "broken",
    },
    "snapshots": {"files": "parts.csv", "targets": "bad"},
}
LONG_FORM = {"fleet.signal": "tag", "fleet.value": "v"}
TEST_FILES = {"readouts": "t.csv"}
# read: files are read again. prepare: every asset is prepared again. model, rules: a refresh
# trains. All else is done anew in every run.
CHANGES = {
    "fleet.train": ({"readouts": "r.csv", "run_to_failure": True}, "model"),
    "fleet.validation": (TEST_FILES, ""),
    "fleet.test": (TEST_FILES, ""),
    "fleet.actions": ("did.csv", ""),
    "fleet.held_out_share": (0.3, "model"),
    **dict.fromkeys(
        (f"fleet.{key}" for key in ("asset", "time", "outcome_time", "outcome_repaired", "label")),
        ("other", "read model"),
    ),
    **dict.fromkeys(
        (f"fleet.event_{key}" for key in ("asset", "time", "id", "kind")), ("other", "read model")
    ),
    "fleet.event_filter": ({"part": "seal"}, "read model"),
    "fleet.failure": ("failed", "read model", {"fleet.train": {"readouts": "r.csv"}}),
    "fleet.signal": ("other", "read prepare model", LONG_FORM),
    "fleet.value": ("other", "read model", LONG_FORM),
    "fleet.header": (["a", "b"], "read model"),
    "fleet.attributes": ("site", "read model"),
    "fleet.ignore": ("note", "read"),
    "fleet.counters": ([], "model"),
    "fleet.trusted": ("heat", "model"),
    "fleet.time_unit": ("hours", "prepare model"),
    "fleet.resample": (2, "prepare model"),
    "fleet.horizons": ([5], "prepare model"),
    "fleet.label_horizons": ([6, 12, 24, 48, 96], "model"),
    **dict.fromkeys(
        (f"fleet.{key}" for key in ("repairs", "replacements", "retirements")), ("other", "model")
    ),
    "fleet.other_events": ("other", ""),
    "fleet.silent_after": (9, ""),
    "fleet.costs": ({"failure": 5, "planned": 1}, ""),
    "fleet.cost_matrix": ([[0, 1], [9, 0]], "", {"fleet.horizons": [5]}),
    "fleet.deploy": ("downsample/voting", ""),
    "fleet.review_every": (3, "model"),
    "fleet.notice": (1, "model"),
    "fleet.window_sizes": ([3], "model"),
    "fleet.features": ("median", "model"),
    "fleet.feature_engine": ("tsfresh", "model"),
    "fleet.max_features": (5, "model"),
    "fleet.max_training_rows": (500, "model"),
    "fleet.max_remaining_life": (70, "model"),
    "fleet.correct_scales": (True, "model"),
    "fleet.leave_out": ("drift", "model"),
    "fleet.stride": (2, ""),
    "fleet.capacity": (2, ""),
    "fleet.comparison": ({"folds": 3}, ""),
    "files.date_order": ("day_first", "read"),
    "files.time_zone": ("Europe/Oslo", "read"),
    "files.decimal_mark": ("comma", "read"),
    "files.encoding": ("cp1250", "read"),
    "files.missing_values": ([-999, "bad"], "read prepare model rules"),
    "snapshots.files": ("other.csv", ""),
    "snapshots.targets": ("other", "read rules"),
    "snapshots.ignore": ("note", "read rules"),
    "snapshots.codes": ({"grade": {"L": 0, "H": 1}}, "read rules"),
    "snapshots.derived": ({"twice": "2 * wear"}, "rules"),
    "snapshots.costs": ({"miss": 9, "false_alarm": 1}, "rules"),
    "snapshots.rules": ({"max_nodes": 9}, "rules"),
    "snapshots.study": ({"test_share": 0.2}, ""),
    "retrain.model_age": (9, ""),
    "retrain.new_failures": (9, ""),
    "retrain.drift": (2, ""),
    "seed": (1, "prepare model rules"),
    "protocol": ("both", ""),
    "engine": ("gplearn", ""),
}
NO_EFFECT_ON_RESULTS = {"threads", "memory_limit", "spark"}


def keys_under(changes):
    values = copy.deepcopy(BASE)
    for name, value in changes.items():
        section, _, key = name.rpartition(".")
        (values.setdefault(section, {}) if section else values)[key] = value
    settings = Settings.model_validate(values)
    return {
        "run": cache_keys.setup_key(settings, None),
        "read": [reading_digest(Source("train", role), settings) for role in TABLES],
        "prepare": cache_keys.preparation_key(settings),
        "model": cache_keys.model_settings_key(settings),
        "rules": cache_keys.rules_settings_key(settings),
    }


def test_every_setting_is_listed():
    names = set()
    for section in Settings.model_fields.keys() - NO_EFFECT_ON_RESULTS:
        own = getattr(Settings.model_fields[section].annotation, "model_fields", None)
        names |= {f"{section}.{key}" for key in own} if own else {section}
    assert names == set(CHANGES)


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_redoes_what_depends_on_it(name):
    value, redone, *rest = CHANGES[name]
    given = rest[0] if rest else {}
    before = keys_under({} if name == "fleet.failure" else given)
    after = keys_under(given | {name: value})
    assert {key for key in after if after[key] != before[key]} == {"run", *redone.split()}
