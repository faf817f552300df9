"""Time and results of `wearhouse compare` on AI4I: `symbolic_study.py EFFORT PROTOCOL...`."""

import sys
import tempfile
from pathlib import Path

from harness import SHARED, change_settings, print_row, query, wearhouse

F1_OF_STAGES = """
    pivot (select target, method, printf('%.2f', f1) as f1 from rule_scores)
    on method in ('best_formula', 'formula_vote', 'best_forest', 'forest_vote')
    using any_value(f1) order by target
"""
SEARCHES = """
    select target, count(f1) || ' of ' || count(*) || ' ran', count_if(has_passed) || ' passed',
        'best gate F1 ' || round(max(f1), 3)
    from symbolic_variations group by target order by target
"""


def main() -> None:
    effort, *protocols = sys.argv[1:] or ["default", "held_out", "as_published"]
    for protocol in protocols:
        with tempfile.TemporaryDirectory() as folder:
            workspace = Path(folder)
            wearhouse("init", workspace, "--data", SHARED / "ai4i" / "predictive_maintenance.csv")
            change_settings(workspace, {"protocol": protocol, "snapshots.study.effort": effort})
            print_row(effort, protocol, wearhouse("compare", workspace))
            for row in query(workspace, F1_OF_STAGES) + query(workspace, SEARCHES):
                print_row(*row)


if __name__ == "__main__":
    main()
