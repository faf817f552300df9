"""The shape of the dbt project: stages in order, and a grain for each model."""

import pytest
from dbt.cli.main import dbtRunner

from wearhouse.workspace import DBT_PROJECT

STAGES = """
    inputs fleet/staging fleet/screening fleet/checks fleet/lives fleet/preparation fleet/labels
    fleet/quality snapshots/staging snapshots/tables all_checks fleet/retraining replay/plan
    fleet/training/examples fleet/training/model fleet/training/evidence fleet/comparison
    fleet/scoring fleet/decisions fleet/marts fleet/history snapshots/study snapshots/rules
    replay/results publishing
""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def manifest(tmp_path_factory):
    """With every part enabled."""
    folder = tmp_path_factory.mktemp("graph")
    options = {
        "--project-dir": DBT_PROJECT,
        "--profiles-dir": DBT_PROJECT,
        "--target-path": folder,
        "--log-path": folder,
        "--vars": "{replay_from: 1}",
    }
    run = dbtRunner().invoke(["parse", *(str(part) for pair in options.items() for part in pair)])
    return run.result


def models_of(manifest):
    return [node for node in manifest.nodes.values() if node.resource_type == "model"]


def stage_of(model):
    (place,) = (n for n, stage in enumerate(STAGES) if model.path.startswith(f"{stage}/"))
    return place


def test_no_model_reads_a_later_stage(manifest):
    backward = [
        f"{model.name} reads {parent.name}"
        for model in models_of(manifest)
        for parent in filter(None, map(manifest.nodes.get, model.depends_on.nodes))
        if stage_of(parent) > stage_of(model)
    ]
    assert backward == []


def test_every_model_states_its_grain(manifest):
    assert [model.name for model in models_of(manifest) if "grain" not in model.config.meta] == []
    assert [model.name for model in models_of(manifest) if not model.description] == []


def test_no_data_can_change_the_sql_of_a_static_view(manifest):
    def sources(node):
        yield getattr(node, "raw_code", None) or node.macro_sql
        for macro in node.depends_on.macros:
            if macro.startswith("macro.wearhouse.") and macro != node.unique_id:
                yield from sources(manifest.macros[macro])

    static = [model for model in models_of(manifest) if "static" in model.tags]
    assert static
    for model in static:
        text = "".join(sources(model))
        assert model.config.materialized == "view"
        for volatile in ("run_query", "statement(", "invocation_id", "get_relation"):
            assert volatile not in text, model.name
