"""Learn every target's rules from a table of snapshots, and score the search beside LightGBM."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from wearhouse.helpers import progress
from wearhouse.helpers.arrays import Flags
from wearhouse.rules import schemas
from wearhouse.rules.baseline import area_under_curve, boosted_decisions, boosted_risks
from wearhouse.rules.examples import Examples
from wearhouse.rules.rule import Bound, Rule, alternatives, columns_of
from wearhouse.rules.snapshots import Snapshots
from wearhouse.rules.validation import FOLDS, CrossValidation, beats_chance, draw_folds
from wearhouse.rules.wording import Input, as_sql, as_text, fired_sql, pieces
from wearhouse.settings.root import Settings
from wearhouse.settings.snapshots import SnapshotCosts

Row = dict[str, Any]
_FEWEST_ROWS = 2 * FOLDS


def learn_rules(snapshots: Snapshots, settings: Settings) -> dict[str, pa.Table]:
    """Learn and evaluate each target's rules. Return the tables of `schemas.TABLES`."""
    rows: dict[str, list[Row]] = {name: [] for name in schemas.TABLES}
    advance = progress.counter("Rules for targets", len(snapshots.labels))
    with ThreadPoolExecutor(settings.thread_count) as pool:
        for target, macro in zip(
            snapshots.labels, macro_names(list(snapshots.labels)), strict=True
        ):
            for table, row in _learn(snapshots, target, macro, settings, pool):
                rows[table].append(row | {"target": target})
            advance(1)
    return {
        name: pa.Table.from_pylist(rows[name], schema) for name, schema in schemas.TABLES.items()
    }


def macro_names(targets: Sequence[str]) -> list[str]:
    """Return a SQL macro name for each target, numbering those that would share one."""
    names: list[str] = []
    for target in targets:
        name = stem = "_".join(["rule", *re.findall("[a-z0-9]+", target.lower())])
        copy = 1
        while name in names or name == "rule":
            name, copy = f"{stem}_{copy + 1}", copy + 1
        names.append(name)
    return names


def _learn(
    snapshots: Snapshots, target: str, macro: str, settings: Settings, pool: Executor
) -> Iterator[tuple[str, Row]]:
    costs = settings.snapshots.costs
    examples = snapshots.examples(target, costs)
    sides = examples.is_positive, ~examples.is_positive
    if (rarer := min(len(np.unique(examples.groups[side])) for side in sides)) < _FEWEST_ROWS:
        note = f"No rule: it takes {_FEWEST_ROWS} different rows of each class, not {rarer}."
        yield "tallies", {"method": "rule", "note": note}
        return

    folds = draw_folds(examples.is_positive, examples.groups)
    boosted = pool.map(lambda fold: boosted_risks(examples, folds == fold, settings), range(FOLDS))
    validation = CrossValidation(examples, folds, settings.snapshots.rules, pool)
    choice, flagged = validation.choose(), validation.nested_predictions()
    risks = np.empty(len(examples))
    for fold, own in enumerate(boosted):
        risks[folds == fold] = own

    deployed = choice.chosen if beats_chance(examples, flagged) else None
    note = "No rule: on rows left out, none did clearly better than chance and a constant answer."
    for method, decisions, scores in (
        ("rule", flagged, flagged),
        ("lightgbm", boosted_decisions(examples, risks), risks),
    ):
        yield (
            "tallies",
            _tally(examples, decisions, costs)
            | {
                "method": method,
                "auc": area_under_curve(examples.is_positive, scores),
                "note": note if method == "rule" and deployed is None else None,
            },
        )

    f1 = replace(examples, alarm_price=None).score
    for place, (rule, held_out) in enumerate(zip(choice.front, choice.held_out, strict=True)):
        yield (
            "rules",
            _described(rule, snapshots.inputs)
            | {
                "is_deployed": place == deployed,
                "macro": macro if place == deployed else None,
                "cv_f1": f1(held_out),
                "cv_cost": _tally(examples, held_out, costs)["cost"],
                "training_f1": f1(rule.holds(examples.values)),
            },
        )
    if deployed is not None:
        for row in _conditions(choice.front[deployed], snapshots.inputs):
            yield "conditions", row


def _tally(examples: Examples, flagged: Flags, costs: SnapshotCosts | None) -> Row:
    quiet, alarms, misses, hits = np.bincount(2 * examples.is_positive + flagged, minlength=4)
    return {
        "true_positives": hits,
        "false_positives": alarms,
        "false_negatives": misses,
        "true_negatives": quiet,
        "cost": costs.miss * misses + costs.false_alarm * alarms if costs else None,
    }


def _described(rule: Rule, inputs: Sequence[Input]) -> Row:
    return {
        "formula": as_text(rule, inputs),
        "formula_sql": as_sql(rule, inputs),
        "fired_sql": fired_sql(rule, inputs),
        "nodes": rule.nodes,
        "inputs": [inputs[column].name for column in columns_of(rule)],
    }


def _conditions(rule: Rule, inputs: Sequence[Input]) -> Iterator[Row]:
    for number, alternative in enumerate(alternatives(rule), 1):
        for position, condition in enumerate(alternative, 1):
            words, is_bound = pieces(condition, inputs, is_sql=False), isinstance(condition, Bound)
            yield {
                "alternative": number,
                "position": position,
                "condition": as_text(condition, inputs),
                "condition_sql": as_sql(condition, inputs),
                "term": words.term,
                "term_sql": pieces(condition, inputs, is_sql=True).term if is_bound else None,
                "comparison": words.comparison,
                "threshold": condition.threshold if isinstance(condition, Bound) else None,
            }
