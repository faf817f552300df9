import pickle
import subprocess
import sys

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.preprocessing import PowerTransformer

from wearhouse.symbolic.engines import from_gplearn, gplearn_classifier
from wearhouse.symbolic.formula import Column, Formula
from wearhouse.symbolic.functions import FUNCTIONS, GUARD, PAPER_FUNCTIONS
from workspaces import SHARED, needs_shared_data

EDGES = [0.0, GUARD, -GUARD, 0.0011, -1.0, 2.5, 300.0, 1e300, -1e-300, np.inf, -np.inf, np.nan]
EDGE_PAIRS = np.array([(a, b) for a in EDGES for b in EDGES])
# These are correctly rounded everywhere, so that no nesting can magnify a difference.
EXACT = ("add", "sub", "mul", "div", "sqrt", "abs", "min", "max", "neg", "inv")


def formulas(names):
    def calls(arguments):
        return st.sampled_from([FUNCTIONS[name] for name in names]).flatmap(
            lambda f: st.tuples(*[arguments] * f.arity).map(lambda parts: sum(parts, (f,)))
        )

    leaves = st.builds(Column, st.integers(0, 1)) | st.floats(allow_nan=False, allow_infinity=False)
    return st.recursive(st.tuples(leaves), calls, max_leaves=12).map(Formula)


@pytest.fixture(scope="module")
def in_sql():
    def run(formula, X):
        names = [f"c{index}" for index in range(X.shape[1])]
        session.register("inputs", pa.table(list(np.ascontiguousarray(X.T)), names=names))
        return np.ravel(session.sql(f"select {formula.to_sql(names)} from inputs").fetchall())

    with duckdb.connect() as session:
        yield run


def test_evaluation_equals_gplearns():
    X = np.random.default_rng(0).normal(size=(60, 3)) * [1, 0.002, 500]
    parameters = {"function_set": list(FUNCTIONS), "population_size": 300, "generations": 1}
    model = gplearn_classifier(parameters | {"random_state": 0}).fit(X, X[:, 0] > 0)
    for program in model._programs[0]:
        np.testing.assert_array_equal(from_gplearn(program).evaluate(X), program.execute(X))


@pytest.mark.parametrize(
    ("text", "value"),
    [("log2(-8)", 3), ("log10(-100)", 2), ("cbrt(-8)", -2), ("log2(0.001)", 0), ("log10(0)", 0)],
)
def test_functions_that_gplearn_lacks(text, value):
    assert Formula.parse(text).evaluate([[0]]) == pytest.approx([value])


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize("arguments", [("X0", "X1"), ("inv(X0)", "inv(X1)")])
def test_sql_equals_each_function_at_its_edges(name, arguments, in_sql):
    formula = Formula.parse(f"{name}({', '.join(arguments[: FUNCTIONS[name].arity])})")
    np.testing.assert_allclose(in_sql(formula, EDGE_PAIRS), formula.evaluate(EDGE_PAIRS), 1e-14)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(formulas(EXACT))
def test_sql_equals_nested_formulas(in_sql, formula):
    np.testing.assert_array_equal(in_sql(formula, EDGE_PAIRS), formula.evaluate(EDGE_PAIRS))


def test_sql_of_nested_guards_grows_linearly(in_sql):
    formula = Formula.parse("div(X1, log(" * 25 + "X0" + "))" * 25)
    X = np.array([[5.0, 40.0], [0.0, 9.0]])
    assert len(formula.to_sql(["a", "b"])) < 150 * formula.nodes
    np.testing.assert_allclose(in_sql(formula, X), formula.evaluate(X), 1e-12)


def test_sql_computes_integer_columns_and_expressions_as_doubles():
    sql = Formula.parse("mul(X0, X1)").to_sql(["n", "n + 1"])
    rows = duckdb.sql(f"select {sql} from (values (2000000000)) t(n)").fetchall()
    assert rows == [(4e18 + 2e9,)]


@settings(derandomize=True, deadline=None)
@given(formulas(FUNCTIONS))
def test_text_and_pickles_round_trip(formula):
    assert Formula.parse(str(formula)) == formula == pickle.loads(pickle.dumps(formula))


def test_depth_meets_no_recursion_limit():
    text = "add(1.0, " * 3000 + "X0" + ")" * 3000
    formula = Formula.parse(text)
    assert (str(formula), formula.nodes, formula.evaluate([[2]])[0]) == (text, 6001, 3002)


def test_a_column_is_not_a_constant():
    assert len({Formula.parse("X1"), Formula.parse("1"), Formula.parse(" 1.0 ")}) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "incomplete"),
        ("add(X0, X1", "incomplete"),
        ("add(X0)", r"'\)' at character 7"),
        ("sin(X0, X1)", "',' at character 7"),
        ("add(X0 X1)", "'X1'"),
        ("add(, X1)", "','"),
        ("X0 X1", "'X1'"),
        ("exp(X0)", "'exp'"),
        ("X-1", "'X-1'"),
        ("nan", "finite"),
    ],
)
def test_bad_text_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        Formula.parse(text)


def test_too_few_columns_are_refused():
    with pytest.raises(ValueError, match="reads X2, but got 2 columns"):
        Formula.parse("X2").evaluate(EDGE_PAIRS)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("add(X0, mul(X1, -1.25))", "wear + torque * (-1.25)"),
        ("mul(sub(X0, 2), X1)", "(wear - 2) * torque"),
        ("sub(sub(X0, X1), sub(X1, 3))", "wear - torque - (torque - 3)"),
        ("div(X0, inv(X1))", "wear / (1 / torque)"),
        ("min(neg(add(X0, X1)), log(0.123456789))", "min(-(wear + torque), log(0.123457))"),
    ],
)
def test_display(text, shown):
    assert Formula.parse(text).display(["wear", "torque"]) == shown


def test_reading_formulas_loads_no_heavy_library():
    script = "import sys, wearhouse.symbolic.formula; print({'numba', 'sklearn'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_the_paper_has_fifteen_functions():
    assert len(PAPER_FUNCTIONS) == 15


EQUATION_10 = """add(min(abs(X8), mul(482.721, log(mul(1.28483,
    log(cos(min(-0.721572, max(X3, cbrt(X6))))))))), 5.2775)"""
EQUATION_11 = """min(7.44721, mul(96.51, sub(min(-1.04234, mul(96.51,
    sub(min(-1.04234, log2(log2(X6))), max(X3, X6)))), max(X3, X6))))"""


@needs_shared_data
@pytest.mark.parametrize(("text", "false_alarms"), [(EQUATION_10, 18), (EQUATION_11, 22)])
def test_the_papers_equations_for_heat_dissipation(text, false_alarms, in_sql):
    table = pd.read_csv(SHARED / "ai4i" / "predictive_maintenance.csv")
    air, process, speed, torque, wear = table.iloc[:, 3:8].to_numpy(float).T
    kind = table["Type"].map({"M": 0, "L": 1, "H": 2})
    derived = process - air, process / air, torque - speed, torque / speed
    X = np.column_stack([kind, air, process, speed, torque, wear, *derived])
    X = PowerTransformer().fit_transform(X)
    failed = (table["Failure Type"] == "Heat Dissipation Failure").to_numpy()
    formula = Formula.parse(text)
    for scores in formula.evaluate(X), in_sql(formula, X):
        assert (sum(scores[failed] > 0), sum(scores[~failed] > 0)) == (112, false_alarms)
