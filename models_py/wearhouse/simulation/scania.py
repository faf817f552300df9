"""A fleet that resembles SCANIA Component X.

The figures are rounded from, or tuned to, summary statistics of that data set: Kharazian, Lindgren,
Magnusson, Steinert and Andersson Reyna, Scientific Data 12:493 (2025), CC BY 4.0.
"""

from wearhouse.simulation.parameters import Attribute, Profile, Variable

# fmt: off
_VARIABLES = (
    Variable(
        "171",
        medians=(2.3e4,),
        spreads=(0.3,),
        noise=0.2,
    ),
    Variable(
        "666",
        medians=(690,),
        spreads=(0.9,),
        hazard_slope=0.9,
        warning=0.05,
        missing_share=3.6e-05,
        split_scales={"validation": 1.75, "test": 1.9},
    ),
    Variable(
        "427",
        medians=(1.0e6,),
        spreads=(0.2,),
        noise=0.2,
        missing_share=0.0057,
        control_unit=1,
        split_scales={"validation": 1.19, "test": 0.91},
    ),
    Variable(
        "837",
        medians=(150,),
        spreads=(1.6,),
        warning=0.1,
        missing_share=3.5e-05,
        split_scales={"validation": 1.25, "test": 1.8},
    ),
    Variable(
        "167",
        medians=(32, 4.8e4, 1.1e5, 9.0e4, 2.5e5, 9.7e5, 8.7e4, 3600, 71, 9.3),
        spreads=(1.7, 0.4, 0.5, 0.6, 0.8, 0.3, 1.0, 1.6, 2.0, 2.5),
        missing_share=0.0025,
        split_scales={"validation": 0.94, "test": 0.54},
    ),
    Variable(
        "309",
        medians=(6.3,),
        spreads=(2.0,),
        missing_share=3e-05,
        split_scales={"validation": 0.46, "test": 0.32},
    ),
    Variable(
        "272",
        medians=(6.5e4, 6.0e4, 4.3e4, 1.1e5, 9.9e5, 2.2e4, 25, 0.77, 0.18, 0.13),
        spreads=(0.5, 0.5, 0.6, 1.7, 0.4, 1.4, 2.0, 2.5, 2.5, 2.5),
        tied_to=("835", 1.366),
        missing_share=0.00047,
        split_scales={"validation": 0.156, "test": 0.87},
    ),
    Variable(
        "835",
        medians=(1.1e6,),
        spreads=(0.2,),
        noise=0.2,
        missing_share=3.5e-05,
        split_scales={"validation": 1.11, "test": 1.2},
    ),
    Variable(
        "370",
        medians=(6800,),
        spreads=(2.0,),
        missing_share=0.0057,
        control_unit=1,
        split_scales={"validation": 0.36, "test": 1.09},
    ),
    Variable(
        "291",
        medians=(110, 87, 90, 130, 43, 28, 49, 28, 17, 58, 12),
        spreads=(0.9, 0.8, 0.7, 0.6, 0.7, 0.8, 0.8, 0.9, 0.9, 0.5, 0.7),
        outliers_per_readout=2e-6,
        missing_share=0.0086,
        control_unit=2,
        split_scales={"validation": 2.7, "test": 0.67},
    ),
    Variable(
        "158",
        medians=(1.3e4, 3.8e5, 4.9e5, 1.7e5, 1.2e5, 6.5e4, 3.8e4, 3.1e4, 2.6e4, 5700),
        spreads=(1.2, 0.1, 0.3, 0.6, 0.5, 0.5, 0.6, 0.6, 0.8, 1.9),
        tied_to=("835", 1.261),
        missing_share=0.00058,
        split_scales={"validation": 0.76, "test": 1.16},
    ),
    Variable(
        "100",
        medians=(9.9e4,),
        spreads=(0.5,),
        hazard_slope=0.1,
        missing_share=0.0057,
        control_unit=1,
        split_scales={"validation": 0.82, "test": 0.6},
    ),
    Variable(
        "459",
        medians=(
            24, 8.1, 8.3, 9.4, 11, 12, 15, 17, 43,
            55, 35, 40, 48, 69, 160, 250, 0.38, 8.6e-3,
            3.7e-4, 1.3e-4,
        ),
        spreads=(
            0.9, 0.5, 0.5, 0.6, 0.6, 0.7, 0.7, 0.6, 0.6,
            0.6, 0.6, 0.6, 0.6, 0.7, 1.0, 0.8, 2.0, 1.8,
            2.0, 2.0,
        ),
        decimals=6,
        missing_share=0.0074,
        control_unit=1,
        split_scales={"validation": 2.5, "test": 2.0},
    ),
    Variable(
        "397",
        medians=(
            7.3e4, 4.9e4, 3.8e4, 3100, 1600, 170, 3.8e4, 2.2e4, 4.7e4,
            1100, 260, 11, 4500, 1.5e4, 4.5e4, 970, 270, 5.3,
            1500, 9100, 1.9e4, 850, 160, 4, 900, 6000, 1.0e4,
            820, 130, 1.2, 100, 3600, 8700, 2600, 500, 2.8,
        ),
        spreads=(
            0.6, 0.3, 0.5, 1.0, 1.1, 1.7, 0.7, 0.7, 0.6,
            1.4, 1.1, 1.5, 0.9, 0.8, 0.7, 1.5, 1.1, 1.6,
            0.5, 0.6, 0.7, 1.1, 1.4, 1.6, 0.5, 0.6, 0.7,
            0.9, 1.4, 2.0, 0.7, 1.0, 0.9, 1.0, 1.6, 2.0,
        ),
        tied_to=("835", 0.42),
        outliers_per_readout=3e-6,
        missing_share=0.00054,
        split_scales={"validation": 3.9, "test": 1.8},
    ),
)

# Percent of the fleet, and percent repaired. One category stands for all the rare ones.
_ATTRIBUTES = (
    Attribute("Spec_0", {
        "Cat0": (81.6, 10), "Cat1": (18.2, 7), "Cat2": (0.2, 5),
    }),
    Attribute("Spec_1", {
        "Cat0": (7.5, 8), "Cat1": (56.7, 10), "Cat2": (4, 10), "Cat3": (5.2, 7),
        "Cat4": (2.9, 11), "Cat5": (2.3, 14), "Cat6": (1.3, 8), "Cat7": (3.5, 6),
        "Cat9": (3, 8), "Cat10": (3.2, 10), "Cat12": (1.6, 7), "Cat13": (3.7, 9),
        "Cat14": (2.1, 4), "Cat15": (1.7, 8), "Cat17": (1.3, 15),
    }),
    Attribute("Spec_2", {
        "Cat0": (13.8, 6), "Cat1": (60.9, 10), "Cat2": (11.1, 9), "Cat3": (3.4, 8),
        "Cat4": (5.1, 10), "Cat5": (2.3, 20), "Cat10": (3.2, 10),
    }),
    Attribute("Spec_3", {
        "Cat0": (61.3, 10), "Cat1": (21.6, 12), "Cat2": (9.2, 7), "Cat3": (7.9, 4),
    }),
    Attribute("Spec_4", {
        "Cat0": (97.1, 10), "Cat1": (2.9, 12),
    }),
    Attribute("Spec_5", {
        "Cat0": (80.9, 9), "Cat1": (11.4, 12), "Cat2": (3.1, 10), "Cat3": (4.3, 8),
        "Cat4": (0.3, 6),
    }),
    Attribute("Spec_6", {
        "Cat0": (43.2, 11), "Cat1": (31.3, 9), "Cat2": (7, 12), "Cat3": (4.2, 7),
        "Cat4": (11.8, 7), "Cat5": (1.4, 10), "Cat6": (1, 3),
    }),
    Attribute("Spec_7", {
        "Cat0": (32.8, 11), "Cat1": (18.2, 14), "Cat2": (8.7, 7), "Cat3": (1.4, 3),
        "Cat4": (19.8, 7), "Cat5": (3.8, 2), "Cat6": (4.7, 13), "Cat7": (9.6, 9),
        "Cat8": (1.1, 2),
    }),
)

SCANIA = Profile(
    variables=_VARIABLES,
    attributes=_ATTRIBUTES,
    numbers_lone_columns=True,
    labelled_share=10_091 / 33_641,
    planned_study_quantiles={
        0: 73, 0.02: 118, 0.25: 170, 0.5: 226, 0.75: 320, 0.95: 400, 0.99: 450, 1: 510,
    },
    gap_quantiles={0: 0.1, 0.1: 0.6, 0.25: 2.8, 0.5: 4.9, 0.9: 6.4, 0.98: 12, 0.997: 32, 1: 80},
    cadence_quantiles={0: 0.3, 0.02: 0.75, 0.3: 0.93, 0.8: 1.05, 0.88: 2.1, 0.97: 4.4, 1: 9},
    cumulative_hazard={
        0: 0, 73: 0, 100: 0.0041, 200: 0.0385, 300: 0.109, 400: 0.19, 500: 0.28, 700: 0.46,
    },
    attribute_strength=0.82,
    usage_spread=0.35,
    warning_period=24,
    resets_per_readout=4.5e-7,
    near_cut_chance={73: 0.53, 150: 0.42, 250: 0.175, 400: 0.09},
    near_cut_class_mix=(15, 10, 26, 49),
)
# fmt: on
