"""The meta-dataset: what the kept formulas say of each real row."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wearhouse.helpers.arrays import Floats
from wearhouse.studies.symbolic_ensembles.study import TEST, Problem, Study


@dataclass(frozen=True)
class Outputs:
    """Kept formulas' outputs as [row, formula], best formula first."""

    problem: Problem
    by_fold: list[Floats]
    best: Floats
    """The outputs of the best formula of all."""

    @classmethod
    def of(cls, study: Study, problem: Problem, kept: pa.Table) -> "Outputs | None":
        """Gather the stored outputs of a problem's kept formulas, or None if none was kept."""
        own = kept.filter(
            (pc.field("protocol") == problem.protocol) & (pc.field("target") == problem.target)
        )
        by_fold, ranked = defaultdict(list), []
        for formula in own.sort_by("rank").to_pylist():
            key = problem.key("formulas", (formula["scaler"], formula["oversampler"]))
            # As published, every formula speaks for every row, whatever it was trained on.
            fold = formula["fold"] if problem.is_held_out else 1
            ranked.append(study.store[key]["outputs"][formula["fold"] - 1].astype(float))
            by_fold[fold].append(ranked[-1])
        if not by_fold:
            return None
        return cls(problem, [np.column_stack(by_fold[fold]) for fold in sorted(by_fold)], ranked[0])

    def for_tuning(self, per_fold: list[Floats]) -> Floats:
        """Select, from each fold's values for all rows, those to tune thresholds and forests on.

        Held out, that is each training row by the formulas that were not trained on it.
        """
        if not self.problem.is_held_out:
            return per_fold[0]
        rows = self.tuning_rows
        return np.stack(per_fold)[self.problem.folds[rows] - 1, rows]

    @property
    def tuning_rows(self) -> NDArray[np.int64]:
        """The rows to tune on: the training rows or, as published, all rows."""
        is_training = self.problem.folds != TEST
        return np.flatnonzero(is_training | (not self.problem.is_held_out))

    @property
    def scored_rows(self) -> NDArray[np.int64]:
        """The rows to score: the test rows or, as published, all rows."""
        is_test = self.problem.folds == TEST
        return np.flatnonzero(is_test | (not self.problem.is_held_out))

    @property
    def tables(self) -> list[Floats]:
        """A forest's inputs by each fold's formulas: column n is the fold's nth best.

        A fold with fewer formulas repeats its own. Outputs span thirty orders of magnitude, which
        the inverse hyperbolic sine tames without reordering them.
        """
        columns = np.arange(max(outputs.shape[1] for outputs in self.by_fold))
        return [np.arcsinh(outputs[:, columns % outputs.shape[1]]) for outputs in self.by_fold]
