"""A simulated table of milling operations, whose failures follow three planted laws."""

from pathlib import Path

import numpy as np
import pandas as pd

SAMPLE_OPERATIONS = 3000
_CHANCE_FAILURES = 0.002


def simulate_milling(path: Path, *, operations: int, seed: int) -> None:
    """Write a CSV file of milling operations, with a failure flag and a failure type."""
    random = np.random.default_rng(seed)
    material = random.choice(["aluminium", "steel", "titanium"], operations, p=[0.4, 0.45, 0.15])
    hardness = pd.Series(material).map({"aluminium": 0.8, "steel": 1.0, "titanium": 1.2}).to_numpy()
    speed = random.lognormal(np.log(2400), 0.2, operations).round()
    torque = (hardness * random.normal(30, 6, operations).clip(5)).round(1)
    wear = random.integers(0, 180, operations)
    coolant = random.normal(12, 2.5, operations).clip(2).round(1)
    laws = {
        "overload": speed * torque > 122_000,
        "tool_breakage": wear * torque > 6100,
        "overheating": speed / coolant > 400,
        "unexplained": random.random(operations) < _CHANCE_FAILURES,
    }
    failure_type = np.select(list(laws.values()), list(laws), "none")
    table = {
        "operation_id": np.arange(1, operations + 1),
        "material": material,
        "spindle_rpm": speed.astype(int),
        "torque_nm": torque,
        "tool_wear_min": wear,
        "coolant_l_min": coolant,
        "ambient_c": random.normal(21, 2, operations).round(1),
        "failure": (failure_type != "none").astype(int),
        "failure_type": failure_type,
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    pd.DataFrame(table).to_csv(path, index=False, lineterminator="\n")
