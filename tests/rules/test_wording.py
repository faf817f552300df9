"""A rule's SQL, text and alternatives all say what the rule does."""

import duckdb
import numpy as np
import pyarrow as pa
import pytest

from wearhouse.rules.rule import Among, Bound, Missing, alternatives, join
from wearhouse.rules.snapshots import Snapshots
from wearhouse.rules.terms import PRODUCT, RATIO, SUM, column_term, combine
from wearhouse.rules.wording import as_sql, as_text, fired_sql

NAMES = ['wear "min" {0}', "select", "a.b {{ x }}", "it's -- a; kind"]
WORDS = ["O'Neil", "o'neil", "{1}", "ÄB", "äb", "null", None]
A, B, C = map(column_term, range(3))


def random_term(random, depth):
    if not depth or random.random() < 0.3:
        return column_term(int(random.integers(3)))
    sides = random_term(random, depth - 1), random_term(random, depth - 1)
    return combine(int(random.integers(3)), *sides, float(random.choice([1, -1, 0.13, -2e7])))


def random_rule(random, values, depth=2):
    flip = bool(random.integers(2))
    if depth and random.random() < 0.8:
        return join(flip, *(random_rule(random, values, depth - 1) for _ in range(2)))
    if (kind := random.random()) < 0.15:
        return Missing(int(random.integers(4)), flip)
    if kind < 0.4:
        return Among(3, tuple(random.permutation(4)[: random.integers(1, 3)].tolist()), flip)
    term = random_term(random, 2)
    # A threshold that a row sits on shows any digit that is lost.
    return Bound(term, flip, float(np.nan_to_num(random.choice(term.evaluate(values)))))


def test_the_sql_equals_the_rule_with_gaps_zeros_and_odd_names():
    random = np.random.default_rng(0)
    numbers = random.normal(size=(3, 300)).round(1) * [[1], [1e-5], [1e9]]
    cells = [pa.array(own, mask=random.random(300) < 0.1) for own in numbers]
    table = pa.table([*cells, pa.array(random.choice(WORDS, 300).tolist())], NAMES)
    snapshots = Snapshots.of(table, pa.table({}), pa.chunked_array([np.arange(300)]))
    values, inputs, rows = snapshots.values, snapshots.inputs, duckdb.from_arrow(table)
    for _ in range(200):
        rule = random_rule(random, values)
        said = rows.select(f"{as_sql(rule, inputs)}, {fired_sql(rule, inputs)}").fetchall()
        ways = [join(True, *way) for way in reversed(alternatives(rule))]
        fired = np.full(300, None)
        for way in ways:
            fired[way.holds(values)] = as_text(way, inputs)
        assert said == list(zip(rule.holds(values), fired, strict=True))
        assert all(holds == (text is not None) for holds, text in said)


@pytest.mark.parametrize(
    ("term", "text", "nodes"),
    [
        (combine(RATIO, B, combine(RATIO, C, A)), "a * b / c", 5),
        (combine(RATIO, combine(PRODUCT, B, A), B), "a", 1),
        (combine(SUM, combine(SUM, A, B), A), "a + 0.5 * b", 5),
        (combine(SUM, combine(SUM, A, B), B, -1), "a", 1),
        (combine(SUM, A, combine(SUM, B, C, -1), -1), "a - b + c", 5),
        (combine(PRODUCT, A, combine(SUM, B, C, -1)), "(b - c) * a", 5),
    ],
)
def test_terms_are_simplified(term, text, nodes):
    assert (term.display("abc"), term.nodes) == (text, nodes)
