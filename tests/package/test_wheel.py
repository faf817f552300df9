"""The wheel holds all that a run needs. `benchmarks/clean_install.py` installs and runs it."""

import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]
NEEDED = {
    "models_py/wearhouse": [
        *(f"**/*.{end}" for end in ("py", "j2", "yml", "js", "css", "sql")),
        "py.typed",
    ],
    ".": [
        "dbt_project/[a-z]*.yml",
        *(f"dbt_project/{part}/**/*.*" for part in ("analyses", "macros", "models", "tests")),
        "expectations/*.yml",
        "data/wearhouse.yml",
        "data/*/*.csv",
    ],
}


def test_the_wheel_holds_the_project_and_nothing_that_a_run_left(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    needed = {
        f"wearhouse/{file.relative_to(ROOT / folder).as_posix()}"
        for folder, patterns in NEEDED.items()
        for pattern in patterns
        for file in (ROOT / folder).glob(pattern)
    }
    adapter = {f"dbt/adapters/wearhouse_spark/__{name}__.py" for name in ("init", "version")}
    assert held == needed | adapter
