"""Where each public data set is, whom to credit, and what its files must be."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from wearhouse.errors import WearhouseError

CATALOGUE = Path(__file__).with_suffix(".yml")


@dataclass(frozen=True)
class DataSet:
    """A public data set: its credit, its address, and the digest of each of its files."""

    credit: str
    page: str
    address: str
    """The URL of the folder that holds the files, or their archive."""
    checksums: dict[str, str]
    archive: str | None = None


def find_data_set(name: str, subset: str | None = None) -> DataSet:
    """Look a data set up in the catalogue. Without a `subset`, take its first."""
    entries = yaml.safe_load(CATALOGUE.read_bytes())
    if name.lower() not in entries:
        raise WearhouseError(f"{name!r} is not a data set. Choose from {', '.join(entries)}.")
    entry = entries[name.lower()]
    subsets = entry.pop("subsets")
    chosen = [key for key in subsets if subset is None or key.lower() == subset.lower()]
    if not chosen:
        raise WearhouseError(f"{name} has no subset {subset!r}. Choose from {', '.join(subsets)}.")
    return DataSet(checksums=subsets[chosen[0]], **entry)
