"""The ways in which a search can be run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    """How thorough a search is, and how it trades a rule's size against its score."""

    blur: float
    """The share of a term's spread among the positives over which a bound fades in."""
    has_deep_terms: bool
    """Whether a term may be more than a pair of columns."""
    node_price: float
    """What a node must gain, in standard errors of the score."""
    regrowths: int
    """How often the best rule is damaged and grown again. Fewer on a large table."""
    tolerance: float
    """The standard errors by which a smaller rule may fall short of the best and be chosen."""


SHARP = Style(blur=0.0, has_deep_terms=True, node_price=0.1, regrowths=1, tolerance=1.0)
"""For failures that follow a law."""
BLURRED = Style(blur=0.1, has_deep_terms=False, node_price=0.03, regrowths=10, tolerance=0.25)
"""For classes that overlap. Wide margins overfit less, which lets the search try harder."""
QUICK = Style(blur=0.0, has_deep_terms=False, node_price=0.1, regrowths=0, tolerance=1.0)
"""For inputs that are already features, whose names are long enough in pairs."""
