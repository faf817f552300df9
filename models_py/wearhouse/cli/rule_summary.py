"""The blocks of a run's summary that are about the snapshots."""

from duckdb import DuckDBPyConnection

from wearhouse.cli.tables import print_query, printable

_TARGETS = """
    select counts.target, counts.positives, rule.f1, boosted.f1, rule.cost, boosted.cost,
        coalesce(rules.formula, rule.note)
    from class_counts as counts
    inner join rule_scores as rule on rule.target = counts.target and rule.method = 'rule'
    left join rule_scores as boosted
        on boosted.target = counts.target and boosted.method = 'lightgbm'
    left join rules on rules.target = counts.target and rules.is_deployed
    order by counts.rowid
"""


def print_rules(results: DuckDBPyConnection) -> None:
    """Print each target's deployed rule, with its scores beside LightGBM's."""
    if targets := results.sql(_TARGETS).fetchall():
        print("\nRules for snapshots, with the scores of their search on rows left out")
    for target, positives, f1, boosted_f1, cost, boosted_cost, rule in targets:
        facts = [f"{positives:,} rows"]
        if f1 is not None:
            facts.append(f"F1 {f1:.2f} (LightGBM {boosted_f1:.2f})")
        if cost is not None:
            facts.append(f"cost {cost:,.0f} (LightGBM {boosted_cost:,.0f})")
        print(printable(f"\n{target}: {', '.join(facts)}\n    {rule}"))


def print_study(results: DuckDBPyConnection) -> None:
    """Print the F1 of each stage of the symbolic study, and the variations that could not run."""
    print_query(
        results,
        "F1 of each stage of the symbolic study (as_published scores rows that it trained on)",
        """
        pivot (select target, protocol, method, format('{:.3f}', f1) as f1 from rule_scores
            where method not in ('rule', 'lightgbm'))
        on method in ('best_formula', 'formula_vote', 'best_forest', 'forest_vote')
        using any_value(f1) order by target, protocol
        """,
    )
    print_query(
        results,
        "Variations that could not run (symbolic_variations has the reasons)",
        """
        select target, protocol, count(reason) || ' of ' || count(*) as variations
        from symbolic_variations group by all having count(reason) > 0 order by all
        """,
    )
