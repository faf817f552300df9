"""SQL that turns the demo's results into other cases, more cheaply than a build."""

from wearhouse.helpers.sql_text import literal

MARKUP = "</script><!--<img src=x onerror=document.title=1><a href='http://a.invalid'>b</a>&lt;%{x}"

# The demo runs neither study. These tables have only the columns that their readers need.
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
    create or replace table comparison_models as from (
        values ('held_out', 'downsample', 'svm', 4.5::double, null, true),
            ('held_out', 'class_weights', 'knn', null, 'knn takes no weights', true)
    ) as models(protocol, strategy, algorithm, cv_cost_per_asset, reason, is_stale)
    """,
    """
    create or replace table comparison_importances as
    select 0 as fold, 1 as rank, 'load_0' as signal, 'mean' as calculator, 0.6::double as importance
    """,
    """
    create or replace table comparison_signals as
    select 0 as fold, 'load_1' as signal, false as is_kept, 'load_0' as correlated_with,
        0.95::double as correlation
    """,
    """
    create or replace table symbolic_variations as from (
        values ('held_out', 'failure', 'standard', 'smote', 0.8::double, null),
            ('held_out', 'failure', 'power', 'adasyn', null, 'too few rows')
    ) as variations(protocol, target, scaler, oversampler, f1, reason)
    """,
    """
    create or replace table symbolic_thresholds as
    select 'held_out' as protocol, 'failure' as target, 'formula_vote' as method,
        'scored' as purpose, i / 500 as threshold, i / 600 as f1, f1 as accuracy, f1 as precision,
        f1 as recall, i = 333 as is_chosen
    from range(500) as steps(i)
    """,
    """
    insert into rule_scores (target, method, protocol, f1, is_stale)
    values ('failure', 'formula_vote', 'held_out', 0.7, false)
    """,
]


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
