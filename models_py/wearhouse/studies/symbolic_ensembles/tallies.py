"""Count the positives and negatives at each score of each stage. SQL takes it from there.

Under `held_out`, this is the one place that reads the test rows' labels.
"""

import json
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from scipy.special import expit

from wearhouse.helpers.arrays import Floats
from wearhouse.studies.symbolic_ensembles import schemas
from wearhouse.studies.symbolic_ensembles.forests import forest_keys
from wearhouse.studies.symbolic_ensembles.gates import lowest_mean
from wearhouse.studies.symbolic_ensembles.meta import Outputs
from wearhouse.studies.symbolic_ensembles.study import Study


def tally_scores(study: Study, kept: pa.Table) -> pa.Table:
    """Count the positives and negatives at each distinct score, by problem and method."""
    parts = [schemas.TALLIES.empty_table()]
    for problem in study.problems:
        if outputs := Outputs.of(study, problem, kept):
            rows = {"tuning": outputs.tuning_rows, "scored": outputs.scored_rows}
            for method, purpose, scores in _stages(study, outputs):
                labels = problem.labels[rows[purpose]]
                distinct, positions = np.unique(scores, return_inverse=True)
                named = problem.identity | {"method": method, "purpose": purpose}
                columns = {name: [value] * len(distinct) for name, value in named.items()} | {
                    "score": distinct,
                    "positives": np.bincount(positions[labels], minlength=len(distinct)),
                    "negatives": np.bincount(positions[~labels], minlength=len(distinct)),
                }
                parts.append(pa.table(columns, schema=schemas.TALLIES))
    return pa.concat_tables(parts)


def _stages(study: Study, outputs: Outputs) -> Iterator[tuple[str, str, Floats]]:
    """Yield each method's scores: a model's probability, or a vote's share in favour."""
    scored = outputs.scored_rows
    yield "best_formula", "scored", expit(outputs.best[scored])

    shares = [(fold > 0).mean(axis=1) for fold in outputs.by_fold]
    yield "formula_vote", "tuning", outputs.for_tuning(shares)
    yield "formula_vote", "scored", (np.hstack(outputs.by_fold)[scored] > 0).mean(axis=1)

    stored = (study.store[key] for key in forest_keys(study, outputs))
    if forests := [forest for forest in stored if "scored" in forest]:
        best_forest = max(forests, key=lambda forest: lowest_mean([json.loads(forest["row"])]))
        yield "best_forest", "scored", best_forest["scored"]
        for purpose in ("tuning", "scored"):
            yield "forest_vote", purpose, np.mean([f[purpose] > 0.5 for f in forests], axis=0)
