"""Tables whose failures follow a known law, among columns that have nothing to do with it."""

import numpy as np
import pandas as pd

LAWS = {
    "product": "torque * wear > 10000",
    "ratio": "speed / torque > 55",
    "small_units": "flow / leak > 180000",
    "band": "38000 < torque * speed < 42000",
    "outside_band": "torque * speed < 18000 or torque * speed > 92000",
    "three_columns": "torque * wear / speed > 10.5",
    "difference": "(outlet - inlet) * torque > 570",
    "signs": "sway * tilt > 0",
    "fitted_factor": "torque + 0.13 * wear > 77",
    "circle": "sway * sway + tilt * tilt > 5.5",
    "category": "torque * wear > 8500 and grade in ['B', 'D']",
    "two_terms": "torque / flow > 19 and wear * speed > 200000",
    "three_causes": (
        "torque * wear > 12000 or (outlet - inlet < 9 and speed < 800) or speed * flow > 7500"
    ),
}


def planted_table(rows, seed, useless=10):
    random = np.random.default_rng(seed)
    inlet = random.normal(300, 2, rows)
    columns = {
        "torque": random.normal(40, 10, rows).clip(3),
        "wear": random.uniform(0, 250, rows),
        "speed": random.lognormal(7, 0.3, rows),
        "flow": random.uniform(1, 5, rows),
        "inlet": inlet,
        "outlet": inlet + random.normal(10, 1, rows),
        "sway": random.normal(size=rows),
        "tilt": random.normal(size=rows),
    } | {f"useless_{n}": random.normal(n % 3 * 5, 1, rows) for n in range(useless)}
    leak, grade = random.uniform(1e-5, 9e-5, rows), random.choice(list("ABCDE"), rows)
    return pd.DataFrame(columns).round(3).assign(leak=leak.round(8), grade=grade)


def follows(table, law):
    return table.eval(LAWS[law]).to_numpy()


def with_noise(labels, share, seed):
    """Flips this share of the labels."""
    return labels ^ (np.random.default_rng(seed).random(labels.shape) < share)
