"""The rules that a build deployed, with what it costs to be readable."""

from duckdb import DuckDBPyConnection

from wearhouse.cli.tables import printable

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
    if targets := results.sql(_TARGETS).fetchall():
        print("\nRules for snapshots, with the scores of their search on rows left out")
    for target, positives, f1, boosted_f1, cost, boosted_cost, rule in targets:
        facts = [f"{positives:,} rows"]
        if f1 is not None:
            facts.append(f"F1 {f1:.2f} (LightGBM {boosted_f1:.2f})")
        if cost is not None:
            facts.append(f"cost {cost:,.0f} (LightGBM {boosted_cost:,.0f})")
        print(printable(f"\n{target}: {', '.join(facts)}\n    {rule}"))
