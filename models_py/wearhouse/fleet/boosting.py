"""LightGBM, set to give the same trees whatever the thread count."""

from typing import Any

from wearhouse.settings.root import Settings


def repeatable_parameters(settings: Settings) -> dict[str, Any]:
    return {
        "seed": settings.seed,
        "num_threads": settings.thread_count,
        "deterministic": True,
        "force_col_wise": True,
        "verbosity": -1,
    }
