"""Draw each vehicle's traits and fate, before any readout exists."""

from dataclasses import dataclass

import numpy as np

from wearhouse.errors import WearhouseError
from wearhouse.helpers.arrays import Flags, Floats, Integers
from wearhouse.simulation.cuts import class_of_lead, draw_leads
from wearhouse.simulation.lifetimes import draw_failure_ticks, draw_planned_ticks
from wearhouse.simulation.parameters import SPLITS, Profile, Split


@dataclass(frozen=True)
class Vehicles:
    """The traits and fate of each vehicle, in arrays indexed by its id."""

    split: Integers
    categories: dict[str, Integers]
    # By variable, the standard score of the last column's rate or level.
    traits: dict[str, Floats]
    relative_hazard: Floats
    failure_tick: Integers
    end_tick: Integers
    last_readout_tick: Integers

    @property
    def repaired(self) -> Flags:
        """Whether each vehicle's study ended in a failure."""
        return self.failure_tick == self.end_tick

    @property
    def class_label(self) -> Integers:
        """Each vehicle's true class at its last readout."""
        return class_of_lead(self.failure_tick - self.last_readout_tick)

    def ids_in(self, split: Split) -> Integers:
        """Return the ids of a split's vehicles."""
        return np.flatnonzero(self.split == SPLITS.index(split))


def draw_vehicles(profile: Profile, count: int, seed: int) -> Vehicles:
    """Draw each vehicle's split, attributes, hazard, failure time and last readout."""
    if seed < 0:
        raise WearhouseError(f"The seed must be 0 or more, not {seed}.")
    random = np.random.default_rng(seed)
    split = _draw_splits(profile, count, random)

    log_hazard = np.zeros(count)
    categories = {}
    for attribute in profile.attributes:
        frequencies, repair_rates = np.array(list(attribute.categories.values())).T
        shares = frequencies / frequencies.sum()
        drawn = categories[attribute.name] = random.choice(len(shares), count, p=shares)
        relative_rates = repair_rates / (shares @ repair_rates)
        log_hazard += profile.attribute_strength * np.log(relative_rates)[drawn]
    traits = {}
    for variable in profile.variables:
        traits[variable.name] = random.standard_normal(count)
        log_hazard += variable.hazard_slope * traits[variable.name]

    relative_hazard = np.exp(log_hazard)
    failure_tick = draw_failure_ticks(profile, relative_hazard, random)
    end_tick = np.minimum(failure_tick, draw_planned_ticks(profile, count, random))
    is_labelled = split != SPLITS.index("train")
    leads = draw_leads(profile, end_tick, failure_tick == end_tick, is_labelled, random)
    return Vehicles(
        split, categories, traits, relative_hazard, failure_tick, end_tick, end_tick - leads
    )


def _draw_splits(profile: Profile, count: int, random: np.random.Generator) -> Integers:
    if count < len(SPLITS):
        raise WearhouseError(
            f"A fleet needs at least {len(SPLITS)} vehicles, one each for train, validation "
            f"and test, not {count}."
        )
    labelled = max(2, round(profile.labelled_share * count))
    test = labelled // 2
    sizes = [count - labelled, labelled - test, test]
    return random.permutation(np.repeat(np.arange(len(SPLITS)), sizes))
