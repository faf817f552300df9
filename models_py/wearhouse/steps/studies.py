"""The steps of the two studies. Each is skipped when its study's plan is empty."""

from collections.abc import Sequence
from pkgutil import resolve_name

import pyarrow as pa
from duckdb import DuckDBPyRelation

from wearhouse.steps.fleet import in_order, reader_of
from wearhouse.steps.run import Run
from wearhouse.studies.cost_comparison import schemas as compared
from wearhouse.studies.cost_comparison.plan import plan_fits
from wearhouse.studies.cost_comparison.study import Study as Comparison
from wearhouse.studies.resumable import Store
from wearhouse.studies.symbolic_ensembles import schemas as evolved
from wearhouse.studies.symbolic_ensembles.study import Study as SymbolicStudy


def plan_comparison(run: Run, kept: DuckDBPyRelation) -> pa.Table:
    """Return the fits that this run needs, given the models whose results are `kept` and fresh."""
    return plan_fits(run.settings, run["mode"] == "compare", [name for (name,) in kept.fetchall()])


def run_step(
    run: Run,
    step: str,
    plan: DuckDBPyRelation,
    data: Sequence[DuckDBPyRelation],
    inputs: Sequence[DuckDBPyRelation] = (),
) -> pa.Table:
    """Run a step on its study's `data`, and on the `inputs` that earlier steps gave."""
    study_of, function, schema = _STEPS[step]
    if not len(planned := in_order(plan)):
        return schema.empty_table()
    tables = [relation.to_arrow_table() for relation in inputs]
    return resolve_name(f"wearhouse.studies.{function}")(study_of(run, planned, data), *tables)


def _comparison(run: Run, plan: pa.Table, data: Sequence[DuckDBPyRelation]) -> Comparison:
    windows, readouts, assets = data
    store = Store.alone_in(run.workspace.comparison_fits, run["comparison_fits_key"])
    ordered = windows.order("purpose, asset_id, readout_number, window_size").to_arrow_table()
    return Comparison(run.settings, store, reader_of(run, readouts, assets), plan, ordered)


def _symbolic(run: Run, plan: pa.Table, data: Sequence[DuckDBPyRelation]) -> SymbolicStudy:
    variables, columns = data
    store = Store.alone_in(run.workspace.symbolic_fits, run["symbolic_fits_key"])
    names = columns.filter("role in ('input', 'derived')").order("variable").select("name")
    rows = variables.order("draw, variables").to_arrow_table()
    return SymbolicStudy(run.settings, store, plan, rows, [name for (name,) in names.fetchall()])


# Named and not imported, so that a plain build loads no classifier and compiles no kernel.
_STEPS = {
    "signals": (_comparison, "cost_comparison.pruning:prune_signals", compared.SIGNALS),
    "importances": (_comparison, "cost_comparison.importance:rank_features", compared.IMPORTANCES),
    "fold_counts": (_comparison, "cost_comparison.search:cross_validate", compared.FOLD_COUNTS),
    "scores": (_comparison, "cost_comparison.scoring:score_best", compared.SCORES),
    "draws": (_symbolic, "symbolic_ensembles.formulas:search_formulas", evolved.DRAWS),
    "forests": (_symbolic, "symbolic_ensembles.forests:fit_forests", evolved.FORESTS),
    "tallies": (_symbolic, "symbolic_ensembles.tallies:tally_scores", evolved.TALLIES),
}
