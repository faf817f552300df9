import subprocess
import sys

import pytest
from tsfresh.feature_extraction import ComprehensiveFCParameters, MinimalFCParameters

from wearhouse.features.calculators import Calculator, resolve_calculators


def labels(spec):
    return [calculator.label for calculator in resolve_calculators(spec)]


def test_minimal_is_tsfreshs_minimal_set():
    assert labels(["minimal"]) == list(MinimalFCParameters())


def test_fast_has_tsfreshs_default_parameters():
    fast = resolve_calculators(["fast"])
    defaults = ComprehensiveFCParameters()
    names = dict.fromkeys(calculator.name for calculator in fast)
    assert fast == resolve_calculators([{name: defaults[name] or {}} for name in names])


def test_labels_round_trip():
    calculators = resolve_calculators(["efficient", {"count_above": {"t": float("-inf")}}])
    assert [Calculator.from_label(each.label) for each in calculators] == calculators


@pytest.mark.parametrize("label", ["quantile__q", "quantile__q_print(1)", "quantile__q_(1"])
def test_a_malformed_label_is_refused(label):
    with pytest.raises(ValueError, match="not the label"):
        Calculator.from_label(label)


def test_order_is_kept_and_repeats_are_dropped():
    spec = [
        {"quantile": [{"q": 0.9}, {"q": 0.1}]},
        "mean",
        {"quantile": {"q": 0.9}},
        {"mean": None},
        {"linear_trend": {"attr": "slope"}},
        {"cwt_coefficients": {"widths": [2, 5], "coeff": 0, "w": 2}},
    ]
    assert labels(spec) == [
        "quantile__q_0.9",
        "quantile__q_0.1",
        "mean",
        'linear_trend__attr_"slope"',
        "cwt_coefficients__coeff_0__w_2__widths_(2, 5)",
    ]


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ("skewnes", "did you mean 'skewness'"),
        ("efficent", "did you mean 'efficient'"),
        ("zzz", "the sets are minimal, fast, efficient"),
        ("linear_trend_timewise", "needs timestamps"),
        ({"minimal": {"q": 1}}, "takes no parameters"),
        ({"mean": {"q": 1}}, "mean takes no parameters"),
        ({"quantile": {"q": 1.5}}, "from 0 to 1"),
        ({"quantile": {"p": 0.5}}, "from 0 to 1"),
        ({"quantile": 0.5}, "needs {parameter: value}"),
        ({"quantile": []}, "needs {parameter: value}"),
        ({"quantile": {"q": {"a": 1}}}, "needs {parameter: value}"),
        ({"autocorrelation": {"lag": -1}}, "0 or more"),
        ({"linear_trend": {"attr": "slop"}}, "one of pvalue"),
        ({"energy_ratio_by_chunks": {"num_segments": 2, "segment_focus": 2}}, "< num_segments"),
        ({"c3": {"lags": 1}}, "such as {'lag': 1}"),
        ({"fft_coefficient": {"coeff": 0, "attr": "size"}}, "cannot run with"),
        ({"mean": None, "median": None}, "one name"),
        (3, "a feature is a name"),
    ],
)
def test_a_bad_item_gets_one_clear_line(item, message):
    with pytest.raises(ValueError, match=r"\A[^\n]+\Z") as raised:
        resolve_calculators([item])
    assert message in str(raised.value)


def test_resolving_kernel_features_imports_nothing_heavy():
    script = (
        "import sys; from wearhouse.features.calculators import resolve_calculators;"
        "resolve_calculators(['minimal', 'fast', 'skewness', {'quantile': {'q': 0.25}}]);"
        "print({'numba', 'pandas', 'tsfresh'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
