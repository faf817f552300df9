import numpy as np
import pytest


@pytest.fixture(scope="session")
def noisy_law():
    """Rows of several blocks, the last part-filled, labelled by a noisy product."""
    random = np.random.default_rng(0)
    X = random.normal(size=(1500, 4))
    return X, (X[:, 0] * X[:, 1] + X[:, 2] + random.normal(0, 0.3, len(X)) > 0).astype(int)
