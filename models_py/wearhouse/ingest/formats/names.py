"""Column names as people type them."""

import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=16_384)
def name_key(name: str) -> str:
    """Normalise a column name, so that its spellings in any case or spacing compare equal."""
    folded = unicodedata.normalize("NFKC", name).replace("\ufeff", "").strip().casefold()
    return re.sub(r"[\s_]+", "_", folded)


def listed(names: list[str], most: int = 8) -> str:
    """Join names for a message: "a, b and 3 more", or "none"."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more or "none"
