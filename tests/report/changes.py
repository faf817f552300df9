"""SQL that turns the demo's results into other cases, more cheaply than a build."""

from wearhouse.helpers.sql_text import literal

MARKUP = "</script><!--<img src=x onerror=document.title=1><a href='http://a.invalid'>b</a>&lt;%{x}"

STUDIES = [
    """
    insert into model_costs select * replace ('downsample/svm' as model, false as is_deployed)
    from model_costs where is_deployed
    """,
    """
    insert into confusion_matrix select * replace ('downsample/svm' as model)
    from confusion_matrix where model = 'hazard'
    """,
    """
    insert into comparison_models
        (protocol, strategy, algorithm, cv_cost_per_asset, reason, is_stale)
    values ('held_out', 'downsample', 'svm', 4.5, null, true),
        ('held_out', 'class_weights', 'knn', null, 'knn takes no weights', true)
    """,
    """
    insert into comparison_importances (fold, rank, signal, calculator, importance)
    values (0, 1, 'load_0', 'mean', 0.6)
    """,
    """
    insert into comparison_signals (fold, signal, is_kept, correlated_with, correlation)
    values (0, 'load_1', false, 'load_0', 0.95)
    """,
    """
    insert into symbolic_variations (protocol, target, scaler, oversampler, f1, reason)
    values ('held_out', 'failure', 'standard', 'smote', 0.8, null),
        ('held_out', 'failure', 'power', 'adasyn', null, 'too few rows')
    """,
    """
    insert into symbolic_thresholds (protocol, target, method, purpose, threshold, f1, is_chosen)
    select 'held_out', 'failure', 'formula_vote', 'scored', i / 500, i / 600, i = 333
    from range(500) as steps(i)
    """,
    """
    insert into rule_scores (target, method, protocol, f1, is_stale)
    values ('failure', 'formula_vote', 'held_out', 0.7, false)
    """,
]


def emptied(*tables):
    return [f"delete from {table}" for table in tables]


def renamed(column, old, new, *tables):
    return [
        f"update {table} set {column} = {literal(new)} where {column} = {literal(old)}"
        for table in tables
    ]


def multiplied(times, suffix="''"):
    """A fleet so many times the size, whose copies have no readouts."""
    copies = f"range(1, {times}) as copies(copy)"
    asset = f"asset_id || '-' || copy || {suffix} as asset_id"
    priority = "priority + copy * (select count(*) from work_list) as priority"
    return [
        f"insert into assets select assets.* replace ({asset}) from assets, {copies}",
        f"insert into work_list select work_list.* replace ({asset}, {priority}) "
        f"from work_list, {copies}",
    ]
