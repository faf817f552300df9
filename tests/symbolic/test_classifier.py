import pickle

import gplearn.genetic
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss
from sklearn.utils.estimator_checks import parametrize_with_checks

from wearhouse.symbolic import SymbolicClassifier, scoring
from wearhouse.symbolic.engines import fit_formula
from wearhouse.symbolic.functions import FUNCTIONS, PAPER_FUNCTIONS

SMALL = {"population_size": 200, "generations": 12, "random_state": 0}
PAPER_LIKE = SMALL | {
    "function_set": PAPER_FUNCTIONS, "tournament_size": 100, "init_depth": (3, 12),
    "p_crossover": 0.05, "p_subtree_mutation": 0.9, "parsimony_coefficient": 0.0004,
    "max_samples": 0.99, "const_range": (-500, 500),
}  # fmt: skip
SETTINGS = {
    "defaults": SMALL,
    "paper": PAPER_LIKE,
    "ties": PAPER_LIKE | {"max_samples": 1, "parsimony_coefficient": 0, "p_subtree_mutation": 0.2},
    "half bags": PAPER_LIKE | {"max_samples": 0.5},
    "heavy parsimony": PAPER_LIKE | {"parsimony_coefficient": 0.05},
    "negative parsimony": PAPER_LIKE | {"parsimony_coefficient": -0.001, "init_depth": (2, 4)},
    "auto parsimony": SMALL | {"parsimony_coefficient": "auto", "generations": 5},
    "stops early": PAPER_LIKE | {"stopping_criteria": 0.52, "parsimony_coefficient": 0.01},
    "overflows": PAPER_LIKE | {"const_range": (-1e30, 1e30), "function_set": tuple(FUNCTIONS)},
    "point mutation": PAPER_LIKE | {"p_subtree_mutation": 0.3, "p_point_mutation": 0.6},
}


def fitted(data, parameters, **changes):
    return SymbolicClassifier(**parameters | changes).fit(*data)


def outcome(model):
    """Any one different selection would change the whole of the last generation."""
    last = model._generation.population.nodes.tobytes()
    return model.formula_, model.loss_, model.run_details_["average_length"], last


@parametrize_with_checks([SymbolicClassifier(population_size=200, generations=5)])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


def test_parameters_and_defaults_are_gplearns():
    theirs = gplearn.genetic.SymbolicClassifier().get_params()
    assert SymbolicClassifier().get_params() == theirs | {"exhaustive": False}


@pytest.mark.parametrize("name", SETTINGS)
@pytest.mark.parametrize("seed", range(3))
def test_shortcuts_and_threads_change_nothing(noisy_law, name, seed):
    parameters = SETTINGS[name] | {"random_state": seed}
    quick, threaded = fitted(noisy_law, parameters), fitted(noisy_law, parameters, n_jobs=3)
    assert outcome(quick) == outcome(fitted(noisy_law, parameters, exhaustive=True))
    assert outcome(quick) == outcome(threaded)
    assert quick.run_details_["best_fitness"] == threaded.run_details_["best_fitness"]


def test_shortcuts_skip_rows(noisy_law, monkeypatch):
    score_programs, blocks = scoring.score_programs, []
    monkeypatch.setattr(
        scoring, "score_programs", lambda *given: blocks.append(score_programs(*given)) or 0
    )
    many_blocks = [np.repeat(part, 8, axis=0) for part in noisy_law]
    fitted(many_blocks, PAPER_LIKE)
    quick = sum(blocks)
    fitted(many_blocks, PAPER_LIKE, exhaustive=True)
    assert quick < 0.7 * (sum(blocks) - quick)


def test_parents_too_large_to_keep_change_nothing(noisy_law, monkeypatch):
    roomy = fitted(noisy_law, PAPER_LIKE)
    monkeypatch.setattr(scoring, "PARENT_BYTES", 4 * 4 * len(noisy_law[0]))
    assert outcome(fitted(noisy_law, PAPER_LIKE)) == outcome(roomy)


def test_seeds_matter(noisy_law):
    assert outcome(fitted(noisy_law, SMALL)) != outcome(fitted(noisy_law, SMALL, random_state=1))


def test_a_warm_start_continues_the_same_run(noisy_law):
    model = pickle.loads(pickle.dumps(fitted(noisy_law, PAPER_LIKE, generations=5)))
    model.set_params(generations=12, warm_start=True).fit(*noisy_law)
    assert outcome(model) == outcome(fitted(noisy_law, PAPER_LIKE))
    with pytest.warns(UserWarning, match="raise generations"):
        model.fit(*noisy_law)
    with pytest.raises(ValueError, match="at least the 12 done"):
        model.set_params(generations=11).fit(*noisy_law)


def test_a_warm_start_takes_other_rows_and_sizes(noisy_law):
    X, y = noisy_law
    model = fitted(noisy_law, PAPER_LIKE, warm_start=True)
    model.set_params(generations=14, population_size=50, tournament_size=2).fit(X[:99], y[:99])
    assert model.run_details_["generation"] == list(range(14))
    assert len(model._generation.population) == 50


def test_it_stops_at_the_first_generation_that_is_good_enough(noisy_law):
    # Under heavy parsimony, the program that is good enough is far from the fittest.
    parameters = SETTINGS["heavy parsimony"]
    unstopped = fitted(noisy_law, parameters, exhaustive=True).run_details_["best_fitness"]
    details = fitted(noisy_law, parameters, stopping_criteria=min(unstopped)).run_details_
    assert details["generation"][-1] == np.argmin(unstopped) < len(unstopped) - 1
    assert details["best_fitness"][-1] == min(unstopped)


def test_losses_are_those_of_the_formula_in_and_out_of_its_bag(noisy_law):
    X, y = noisy_law
    model = fitted(noisy_law, SMALL, max_samples=0.8)
    whole = log_loss(y, model.predict_proba(X))
    assert 0.8 * model.loss_ + 0.2 * model.oob_loss_ == pytest.approx(whole, 1e-9)
    assert model.run_details_["best_fitness"][-1] == pytest.approx(model.loss_, 1e-5)
    assert model.run_details_["best_oob_fitness"][-1] == pytest.approx(model.oob_loss_, 1e-5)
    assert np.isnan(fitted(noisy_law, SMALL).oob_loss_)


def test_class_weights_multiply_sample_weights(noisy_law):
    X, y = noisy_law
    weights = 1.0 + np.arange(len(y)) % 3
    by_class = fitted((X, y, weights), SMALL, class_weight={0: 1, 1: 9})
    assert outcome(by_class) == outcome(fitted((X, y, weights * (1 + 8 * y)), SMALL))
    assert by_class.predict(X).mean() > fitted(noisy_law, SMALL).predict(X).mean()


def test_names_and_reports(noisy_law, capsys):
    X, y = noisy_law
    frame = pd.DataFrame(X, columns=["wear", "torque", "heat", "noise"])
    model = fitted((frame, np.where(y, "failed", "able")), SMALL, verbose=1)
    assert len(capsys.readouterr().out.splitlines()) == 12
    assert str(model) == model.formula_.display(frame.columns)
    np.testing.assert_array_equal(model.predict(frame) == "failed", model.formula_.evaluate(X) > 0)
    assert str(model.set_params(feature_names=list("abcd"))) == model.formula_.display("abcd")
    theirs = gplearn.genetic.SymbolicClassifier(population_size=5, generations=1).fit(X, y)
    assert model.run_details_.keys() == theirs.run_details_.keys()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("function_set", ("add", np.exp)),
        ("function_set", ("exp",)),
        ("function_set", ()),
        ("metric", "mse"),
        ("transformer", np.tanh),
        ("population_size", 0),
        ("generations", 2.5),
        ("tournament_size", -1),
        ("init_depth", (6, 2)),
        ("init_method", "ramped"),
        ("const_range", (0, 1e39)),
        ("parsimony_coefficient", "automatic"),
        ("p_hoist_mutation", 0.5),
        ("p_point_replace", -0.1),
        ("max_samples", 1.5),
        ("max_samples", 1e-9),
        ("feature_names", ["one"]),
        ("feature_names", 4),
        ("class_weight", {0: -1, 1: 1}),
    ],
)
def test_bad_parameters_are_refused_by_name(noisy_law, name, value):
    with pytest.raises(ValueError, match=name):
        fitted(noisy_law, {name: value})


@pytest.mark.parametrize("engine", ["numba", "gplearn"])
def test_either_engine_finds_a_simple_law(noisy_law, engine):
    X = noisy_law[0][:200]
    y = X[:, 0] > X[:, 1]
    parameters = {
        "function_set": ["sub", "log2", "log10", "cbrt"], "init_depth": [1, 3],
        "population_size": 200, "generations": 6,
    }  # fmt: skip
    formula = fit_formula(X, y, parameters, engine=engine, seed=0, sample_weight=1.0 + y)
    assert ((formula.evaluate(X) > 0) == y).mean() > 0.9


def test_an_unknown_engine_is_refused(noisy_law):
    with pytest.raises(ValueError, match="'numba' or 'gplearn'"):
        fit_formula(*noisy_law, {}, engine="operon", seed=0)
