"""Each deployed rule in readable type, with its boundary and what its size buys."""

import re
from string import ascii_uppercase

from wearhouse.helpers.wording import number, percent, score, shorten, typeset
from wearhouse.report import figures
from wearhouse.report.blocks import Block, Chart, Rule, Section, Table
from wearhouse.report.figures import BLUE, PALE_BLUE, axis
from wearhouse.report.sections.boundaries import HEIGHT, boundary_chart
from wearhouse.report.source import Source, column, grouped
from wearhouse.results.reading import Row

_MOST_RULES = 8
_MOST_TARGETS = 30


def read(source: Source) -> Section:
    """Return the section on the snapshots' rules."""
    deployed = source.first(
        _MOST_RULES,
        "rules, those of the rarest targets (table rules)",
        """
        select target, precision, recall from rule_scores join class_counts using (target)
        where method = 'rule' and target in (select target from rules where is_deployed)
        order by rarer_class desc, target
        """,
    )
    # A class that holds most of the rows, such as "no failure", is not what a reader came for.
    usual = column(source.rows("from class_counts where positives > negatives"), "target")
    deployed.sort(key=lambda rule: rule["target"] in usual)
    blocks: list[Block] = [_scores(source), *(_rule(source, rule) for rule in deployed)]
    return Section("Rules", "A short formula for each target, in the units of your files.", blocks)


def fleet_rule(source: Source) -> list[Rule]:
    """Return a block for the fleet's rule, if it has one.

    Letters stand for its features, whose names are long.
    """
    chosen = source.rows("from fleet_rules join classes on class = predicted_class where is_chosen")
    if not chosen:
        return []
    (rule,) = chosen
    quoted = re.findall(r'"((?:[^"]|"")+)"', rule["formula_sql"])
    names = dict.fromkeys(name.replace('""', '"') for name in quoted)
    formula, legend = rule["formula"], []
    for letter, name in zip(ascii_uppercase, names, strict=False):
        formula = formula.replace(name, letter)
        legend.append(f"{letter} = {name.removeprefix('[').removesuffix(']')}")
    note = "This is the model named rule above. It is not behind the work list."
    title = f"Rule of thumb: call in {rule['label']}"
    return [Rule(title, note, [[typeset(formula)]], legend=legend)]


def _scores(source: Source) -> Table:
    rows = source.first(
        _MOST_TARGETS,
        "targets' scores (table rule_scores)",
        """
        select target as "Target", positives as "Rows", rule.precision as "Precision",
            rule.recall as "Recall", rule.f1 as "F1", trees.f1 as "F1 of LightGBM",
            rule.note as "Note"
        from (from rule_scores where method = 'rule') as rule
        join class_counts using (target)
        left join (from rule_scores where method = 'lightgbm') as trees using (target, protocol)
        order by target
        """,
    )
    if not any(column(rows, "Note")):
        for row in rows:
            del row["Note"]
    formats = dict.fromkeys(("Precision", "Recall", "F1", "F1 of LightGBM"), score)
    note = "Scored on rows that the search never saw. LightGBM shows what a black box would reach."
    return Table("How well they detect", note, rows, formats | {"Rows": number})


def _rule(source: Source, rule: Row) -> Rule:
    target = rule["target"]
    conditions = source.rows(
        "from rule_conditions where target = ? order by alternative, position", target
    )
    alternatives = list(grouped(conditions, "alternative").values())
    ((flagged, total),) = source.results.execute(
        "select count(*) filter (is_predicted), count(*) from snapshot_scores where target = ?",
        [target],
    ).fetchall()
    return Rule(
        target,
        f"It flags {flagged:,} of {total:,} rows. On rows left out of the search, "
        f"{percent(rule['precision'])} of flags were right, and they found "
        f"{percent(rule['recall'])} of the target's rows.",
        [[typeset(part["condition"]) for part in parts] for parts in alternatives],
        [boundary_chart(source, target, alternatives), _front(source, target)],
    )


def _front(source: Source, target: str) -> Chart:
    rules = source.rows("from rules where target = ? order by nodes", target)
    black_box = source.value(
        "select f1 from rule_scores where target = ? and method = 'lightgbm'", target
    )
    front = figures.line(
        "",
        column(rules, "nodes"),
        column(rules, "cv_f1"),
        PALE_BLUE,
        mode="lines+markers",
        marker={
            "color": [BLUE if rule["is_deployed"] else PALE_BLUE for rule in rules],
            "size": [14 if rule["is_deployed"] else 9 for rule in rules],
            "opacity": 1,
        },
        hovertext=[shorten(typeset(rule["formula"]), 70) for rule in rules],
    )
    plot = figures.figure(
        [front],
        axis("Operators, columns and constants", range=[0, rules[-1]["nodes"] + 3]),
        axis("Cross-validated F1", range=[0, 1.05]),
        shapes=[] if black_box is None else [figures.guide("y", black_box)],
        height=HEIGHT,
    )
    note = "The best rule of each size. The dark one is deployed, and the dotted line is LightGBM."
    return Chart("Size against score", note, {"": plot})
