"""The scikit-learn estimator."""

import time
import warnings
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state, compute_sample_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, validate_data

from wearhouse.symbolic.evolution import Generation, Rules, evolve
from wearhouse.symbolic.loss import log_loss
from wearhouse.symbolic.parameters import rules_from
from wearhouse.symbolic.scoring import Scorer


@dataclass(kw_only=True, eq=False, repr=False)
class SymbolicClassifier(ClassifierMixin, BaseEstimator):
    """Evolves a formula for the log-odds of the second of two classes.

    The parameters are those of gplearn's `SymbolicClassifier`, with the same defaults and meanings.
    Functions are given by name, and `low_memory` changes nothing, as no ancestors are kept. One is
    added: `exhaustive` scores every program on every row, which finds the same formula more slowly
    and makes `run_details_` describe whole generations.

    Attributes:
        formula_: The program with the lowest loss in the last generation.
        loss_: Its log loss on the rows that it saw.
        oob_loss_: Its log loss on the rows that `max_samples` left out, or NaN if there are none.
        run_details_: Lists with an item for each generation, under gplearn's keys.
    """

    population_size: int = 1000
    generations: int = 20
    tournament_size: int = 20
    stopping_criteria: float = 0.0
    const_range: tuple[float, float] | None = (-1.0, 1.0)
    init_depth: tuple[int, int] = (2, 6)
    init_method: str = "half and half"
    function_set: Sequence[str] = ("add", "sub", "mul", "div")
    transformer: str = "sigmoid"
    metric: str = "log loss"
    parsimony_coefficient: float | str = 0.001
    p_crossover: float = 0.9
    p_subtree_mutation: float = 0.01
    p_hoist_mutation: float = 0.01
    p_point_mutation: float = 0.01
    p_point_replace: float = 0.05
    max_samples: float = 1.0
    class_weight: Mapping[Any, float] | str | None = None
    feature_names: Sequence[str] | None = None
    warm_start: bool = False
    low_memory: bool = False
    n_jobs: int | None = 1
    verbose: int = 0
    random_state: int | np.random.RandomState | None = None
    exhaustive: bool = False

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Evolve a formula that tells the two classes of `y` apart, and return self."""
        resumed: Generation | None = getattr(self, "_generation", None) if self.warm_start else None
        rows, labels = validate_data(self, X, y, dtype=np.float64, reset=resumed is None)
        rules = rules_from(self.get_params(deep=False), rows.shape[1])
        positive, weights = self._read_labels(labels, sample_weight)
        bag_size = int(self.max_samples * len(rows))
        if bag_size == 0:
            raise ValueError(f"max_samples={self.max_samples} leaves none of {len(rows)} rows.")

        if resumed is None:
            self.run_details_: dict[str, list[float]] = {}
            seed = int(check_random_state(self.random_state).randint(2**31 - 1))
        elif self._has_more_generations(rules, resumed):
            seed = resumed.seed
        else:
            return self
        threads = effective_n_jobs(self.n_jobs)
        with ThreadPoolExecutor(threads) as pool:
            spread = pool.map if threads > 1 else map
            scorer = Scorer(rows, positive, weights, bag_size, threads, spread)
            self._follow(evolve(rules, scorer, seed, resumed))

        last = self._generation
        self.formula_ = last.population.formula(last.best)
        scores = self.formula_.evaluate(rows)
        left_out = np.zeros(len(rows), bool)
        left_out[last.best_left_out] = True
        self.loss_, self.oob_loss_ = (
            log_loss(scores[part], positive[part], weights[part]) for part in (~left_out, left_out)
        )
        return self

    def decision_function(self, X: ArrayLike) -> NDArray[np.float64]:
        """Return the formula's value: the log-odds of `classes_[1]`."""
        check_is_fitted(self, "formula_")
        return self.formula_.evaluate(validate_data(self, X, dtype=np.float64, reset=False))

    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:
        """Return each row's probability of each of `classes_`."""
        scores = self.decision_function(X)
        return expit(np.column_stack([-scores, scores]))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the likelier class for each row."""
        is_positive = self.decision_function(X) > 0
        return self.classes_[is_positive.astype(int)]

    def __str__(self) -> str:
        if not hasattr(self, "formula_"):
            return repr(self)
        names = self.feature_names
        if names is None:
            names = getattr(self, "feature_names_in_", None)
        return self.formula_.display(names)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _read_labels(
        self, labels: NDArray[Any], sample_weight: ArrayLike | None
    ) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
        check_classification_targets(labels)
        classes, codes = np.unique(labels, return_inverse=True)
        if len(classes) > 2:
            raise ValueError(
                f"Only binary classification is supported, but y has {len(classes)} classes."
            )
        weights = _check_sample_weight(
            sample_weight, labels, dtype=np.float64, ensure_non_negative=True
        )
        if self.class_weight:
            weights = weights * compute_sample_weight(self.class_weight, labels)
        if not np.all(np.isfinite(weights) & (weights >= 0)):
            raise ValueError("class_weight must be finite and not negative.")
        if np.count_nonzero(np.bincount(codes, weights)) < 2:
            raise ValueError("y has only one class of any weight, where two are needed.")
        self.classes_, self.n_classes_ = classes, len(classes)
        return codes == 1, weights

    @staticmethod
    def _has_more_generations(rules: Rules, resumed: Generation) -> bool:
        done = resumed.number + 1
        if rules.generations < done:
            raise ValueError(f"With warm_start, generations must be at least the {done} done.")
        if rules.generations == done:
            warnings.warn("With warm_start, raise generations to fit any further.", stacklevel=3)
        return rules.generations > done

    def _follow(self, generations: Iterable[Generation]) -> None:
        began = time.perf_counter()
        for generation in generations:
            self._generation = generation
            lengths = generation.population.lengths
            details = {
                "generation": generation.number,
                "average_length": float(lengths.mean()),
                "average_fitness": generation.average_loss,
                "best_length": int(lengths[generation.best]),
                "best_fitness": generation.best_loss,
                "best_oob_fitness": generation.best_oob_loss,
                "generation_time": time.perf_counter() - began,
            }
            began += details["generation_time"]
            for key, value in details.items():
                self.run_details_.setdefault(key, []).append(value)
            if self.verbose:
                print("  ".join(f"{key} {value:.4g}" for key, value in details.items()))
