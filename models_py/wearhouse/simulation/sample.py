"""The demo fleet: invented delivery trucks with few signals and failures that give warning."""

from wearhouse.simulation.parameters import Attribute, Profile, Variable

SAMPLE_VEHICLES = 1_000
SAMPLE_SEED = 0

SAMPLE = Profile(
    variables=(
        Variable("engine_hours", (8,), (0.1,), noise=0.1),
        Variable("distance_km", (420,), (0.2,), noise=0.2),
        Variable(
            "cold_starts",
            (1.2,),
            (0.4,),
            hazard_slope=0.4,
            missing_share=0.01,
            control_unit=1,
        ),
        Variable(
            "load",
            (3, 4, 1),
            (0.3, 0.2, 0.4),
            tied_to=("engine_hours", 1),
            hazard_slope=0.4,
            warning=0.8,
            noise=0.3,
            missing_share=0.02,
            control_unit=1,
        ),
        Variable(
            "coolant_temp_c",
            (86,),
            (0.02,),
            is_gauge=True,
            warning=0.1,
            noise=0.015,
            decimals=1,
            missing_share=0.01,
            control_unit=2,
        ),
        Variable(
            "vibration_mm_s",
            (2.4,),
            (0.12,),
            is_gauge=True,
            warning=0.9,
            noise=0.08,
            decimals=2,
            missing_share=0.02,
            control_unit=3,
        ),
    ),
    attributes=(
        Attribute(
            "depot",
            {"Harbour": (3, 1), "Airport": (2, 0.7), "Quarry": (2, 1.8), "Central": (3, 0.9)},
        ),
        Attribute("engine_type", {"diesel": (6, 1), "biogas": (2, 1.3), "hybrid": (2, 0.7)}),
    ),
    numbers_lone_columns=False,
    labelled_share=0.4,
    planned_study_quantiles={0: 110, 0.5: 190, 1: 320},
    gap_quantiles={0: 1, 0.1: 4, 0.9: 8.5, 0.99: 14, 1: 30},
    cadence_quantiles={0: 0.7, 0.9: 1.2, 1: 1.8},
    cumulative_hazard={0: 0, 73: 0, 150: 0.13, 300: 0.6, 700: 2.5},
    attribute_strength=1,
    usage_spread=0.25,
    warning_period=100,
    resets_per_readout=5e-5,
    near_cut_chance={0: 0.45},
    near_cut_class_mix=(25, 25, 25, 25),
)
