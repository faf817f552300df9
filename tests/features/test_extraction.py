import numpy as np
import pandas as pd
import pytest
import tsfresh
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from tsfresh.feature_extraction import EfficientFCParameters

from wearhouse.features.calculators import Calculator, resolve_calculators
from wearhouse.features.extraction import extract
from wearhouse.features.series import Series

NAN = np.nan
FAST = resolve_calculators(["fast"])
ENGINES = ["kernels", "tsfresh"]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=80)


def one_series(values, observed=None, holds=True):
    values = np.array([values], float)
    observed = ~np.isnan(values) if observed is None else np.array([observed], bool)
    return Series(values, observed, np.array([holds]))


def features(series, windows, calculators, **options):
    starts, stops = np.array(windows).T
    return extract(series, starts, stops, [(0, each) for each in calculators], **options)


def oracle(windows, calculators, parameters=None):
    """tsfresh through its public entry, with columns picked by label."""
    names = {calculator.name for calculator in calculators}
    parameters = parameters or {
        name: [dict(each.parameters) for each in calculators if each.name == name] for name in names
    }
    ids = np.repeat(np.arange(len(windows)), [len(window) for window in windows])
    table = tsfresh.extract_features(
        pd.DataFrame({"id": ids, "x": np.concatenate(windows).astype(float)}),
        parameters,
        column_id="id",
        n_jobs=0,
        disable_progressbar=True,
    )
    assert table.shape[1] == len(calculators)
    table = table.reindex(range(len(windows)))[[f"x__{each.label}" for each in calculators]]
    return table.replace([np.inf, -np.inf], NAN).to_numpy()


def assert_equal_to_tsfresh(actual, windows, calculators):
    expected = oracle(windows, calculators)
    for column, calculator in enumerate(calculators):
        ours, theirs = actual[:, column], expected[:, column]
        if calculator.label in ('linear_trend__attr_"stderr"', 'linear_trend__attr_"pvalue"'):
            # On a perfect line, tsfresh's value is the root of a rounding error in 1 - r * r.
            r = expected[:, calculators.index(Calculator.of("linear_trend", {"attr": "rvalue"}))]
            sound = ~(1 - np.abs(r) < 1e-6) | (np.array([len(each) for each in windows]) == 2)
            ours, theirs = ours[sound], theirs[sound]
        assert_allclose(ours, theirs, rtol=1e-9, atol=1e-9, err_msg=calculator.label)


def gappy_series(rng, count, rows):
    values = rng.normal(size=(count, rows))
    values[rng.random(values.shape) < 0.1] = NAN
    observed = ~np.isnan(values) & (rng.random(values.shape) < 0.7)
    return Series(values, observed, np.arange(count) % 2 == 0)


SHAPES = {
    "noise": lambda rng, n: rng.normal(size=n),
    "zeros": lambda rng, n: np.zeros(n),
    "constant 0.1": lambda rng, n: np.full(n, 0.1),
    "constant 3e10": lambda rng, n: np.full(n, 3e10),
    "constant 3e10 + 0.1": lambda rng, n: np.full(n, 3e10 + 0.1),
    "ties": lambda rng, n: rng.integers(-1, 2, n) * 0.1,
    "large counter": lambda rng, n: 3e10 + rng.gamma(1, 100, n).cumsum(),
    "tiny": lambda rng, n: rng.normal(size=n) * 1e-5,
    "late spike": lambda rng, n: np.where(np.arange(n) == n - 1, 1e9, 0.0),
    # Its slope is exactly 0, so above about 1e7 either side's rounding error passes 1e-9.
    "central spike": lambda rng, n: np.where(np.arange(n) == n // 2, 1e6, 0.0),
    "line": lambda rng, n: 5.0 - 3 * np.arange(n),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_kernels_equal_tsfresh(shape):
    rng = np.random.default_rng(0)
    lengths = np.array([*range(1, 19), 31, 32, 33, 48, 128, 129, 300, 1001])
    windows = [SHAPES[shape](rng, n) for n in lengths]
    bounds = np.column_stack([lengths.cumsum() - lengths, lengths.cumsum()])
    calculators = resolve_calculators(
        [
            "fast",
            {"quantile": [{"q": 0}, {"q": 0.5}, {"q": 1}]},
            {"autocorrelation": {"lag": 47}},
            {"energy_ratio_by_chunks": {"num_segments": 3, "segment_focus": 1}},
        ]
    )
    actual = features(one_series(np.concatenate(windows)), bounds, calculators)
    assert_equal_to_tsfresh(actual, windows, calculators)


@seeded
@given(st.lists(st.integers(-(10**6), 10**6).map(lambda x: x / 100), min_size=1, max_size=50))
def test_kernels_equal_tsfresh_on_any_window(window):
    actual = features(one_series(window), [(0, len(window))], FAST)
    assert_equal_to_tsfresh(actual, [window], FAST)


def test_a_perfect_line_has_no_error():
    calculators = resolve_calculators([{"linear_trend": [{"attr": "stderr"}, {"attr": "pvalue"}]}])
    actual = features(one_series(0.1 * np.arange(48)), [(0, n) for n in range(2, 49)], calculators)
    assert_allclose(actual, 0, atol=1e-7)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_efficient_set_equals_tsfresh(engine):
    values = np.random.default_rng(1).normal(size=48)
    bounds = [(0, 48), (5, 21), (7, 11), (3, 4)]
    calculators = resolve_calculators(["efficient"])
    expected = oracle([values[a:b] for a, b in bounds], calculators, EfficientFCParameters())
    actual = features(one_series(values), bounds, calculators, engine=engine)
    assert_allclose(actual, expected, rtol=1e-9, atol=1e-9)


def test_a_feature_does_not_depend_on_the_other_features():
    series = one_series(np.random.default_rng(2).normal(size=48))
    bounds = [(0, 48), (0, 6)]
    calculators = resolve_calculators(["efficient"])
    alone = [features(series, bounds, [calculator]) for calculator in calculators]
    assert_array_equal(np.hstack(alone), features(series, bounds, calculators))


def test_a_window_does_not_depend_on_other_windows_or_threads():
    rng = np.random.default_rng(3)
    series = gappy_series(rng, count=3, rows=400)
    starts = rng.integers(0, 390, 600)
    stops = starts + rng.integers(1, 10, 600)
    wanted = [(index, calculator) for calculator in FAST for index in range(3)]
    together = extract(series, starts, stops, wanted)
    for threads in (2, 7):
        assert_array_equal(extract(series, starts, stops, wanted, threads=threads), together)
    for some in (rng.permutation(600), np.argsort(stops - starts), [17]):
        assert_array_equal(extract(series, starts[some], stops[some], wanted), together[some])
    # Alone, a window that starts inside a gap must still find the value that it holds.
    for one in np.flatnonzero(~series.observed[:, starts].all(axis=0))[:, None]:
        assert_array_equal(extract(series, starts[one], stops[one], wanted), together[one])


def test_full_tiles_of_sliding_windows_equal_tsfresh():
    values = np.random.default_rng(4).normal(size=60)
    bounds = [(start, start + 8) for start in range(50)]
    actual = features(one_series(values), bounds, FAST)
    assert_equal_to_tsfresh(actual, [values[a:b] for a, b in bounds], FAST)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("holds", "window", "length", "total"),
    [
        (True, (0, 4), 4, 10),  # the gap has closed, so its interpolation stands
        (True, (0, 3), 3, 3),  # the gap is open: the level is held
        (True, (1, 3), 2, 2),  # held from before the window's start
        (False, (0, 3), 1, 1),
        (False, (1, 3), NAN, NAN),
        (True, (4, 6), NAN, NAN),  # the next asset's leading gap borrows nothing
        (True, (4, 8), 2, 14),
    ],
)
def test_the_gap_rule(engine, holds, window, length, total):
    series = one_series([1, 2, 3, 4, NAN, NAN, 7, 7], [1, 0, 0, 1, 0, 0, 1, 0], holds)
    calculators = resolve_calculators(["length", "sum_values"])
    assert_array_equal(features(series, [window], calculators, engine=engine), [[length, total]])


@seeded
@given(
    st.lists(
        st.lists(st.none() | st.integers(0, 99), min_size=1, max_size=9), min_size=1, max_size=3
    ),
    st.integers(1, 6),
    st.sampled_from(ENGINES),
)
def test_a_window_reads_as_if_later_readouts_did_not_exist(assets, size, engine):
    def filled(readouts):
        return pd.Series(readouts, dtype=float).interpolate().to_numpy()

    bounds, as_known_then, offset = [], [], 0
    for asset in assets:
        for stop in range(1, len(asset) + 1):
            start = max(stop - size, 0)
            bounds.append((offset + start, offset + stop))
            window = filled(asset[:stop])[start:]
            as_known_then.append(window[~np.isnan(window)])
        offset += len(asset)
    series = one_series(
        np.concatenate([filled(asset) for asset in assets]),
        [value is not None for asset in assets for value in asset],
    )
    calculators = resolve_calculators(["minimal", "mean_change"])
    actual = features(series, bounds, calculators, engine=engine)
    if any(map(len, as_known_then)):
        assert_equal_to_tsfresh(actual, as_known_then, calculators)
    else:
        assert np.isnan(actual).all()


def test_a_long_gap_takes_linear_time():
    rows = 1_000_000
    series = one_series(np.arange(1, rows + 1), np.arange(rows) == 0)
    starts = np.arange(rows - 4)
    assert (extract(series, starts, starts + 4, [(0, Calculator("maximum"))]) == 1).all()


@pytest.mark.parametrize("engine", ENGINES)
def test_infinite_or_undefined_results_are_unknown(engine):
    calculators = resolve_calculators(["abs_energy", "binned_entropy", "maximum"])
    actual = features(one_series([1e200, 1e200]), [(0, 2)], calculators, engine=engine)
    assert_array_equal(actual, [[NAN, NAN, 1e200]])


def test_no_windows_or_no_features_give_an_empty_table():
    series, none = one_series([1, 2]), np.array([], np.int64)
    assert extract(series, none, none, [(0, FAST[0])]).shape == (0, 1)
    assert features(series, [(0, 2)], []).shape == (1, 0)


@pytest.mark.parametrize(
    ("window", "wanted", "options", "message"),
    [
        ((0, 3), (0, FAST[0]), {}, "start < stop <= 2"),
        ((-1, 1), (0, FAST[0]), {}, "0 <= start"),
        ((1, 1), (0, FAST[0]), {}, "start < stop"),
        ((0, 2), (1, FAST[0]), {}, "no series 1"),
        ((0, 2), (0, Calculator.of("quantile", {"q": 2})), {}, "from 0 to 1"),
        ((0, 2), (0, FAST[0]), {"engine": "rust"}, "engine must be"),
        ((0, 2), (0, FAST[0]), {"threads": 0}, "threads must be"),
    ],
)
def test_bad_arguments_are_refused(window, wanted, options, message):
    starts, stops = np.array([window]).T
    with pytest.raises(ValueError, match=message):
        extract(one_series([1, 2]), starts, stops, [wanted], **options)
