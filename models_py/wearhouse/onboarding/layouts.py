"""Recognise the layouts of the public fleet data sets."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wearhouse.errors import WearhouseError
from wearhouse.onboarding.patterns import Namer


@dataclass(frozen=True)
class Layout:
    """A public data set's files, by split and role."""

    name: str
    preset: str
    """The settings template in `presets/`."""
    splits: dict[str, dict[str, Any]]
    training_readouts: Path


def recognise(data: Path, namer: Namer) -> Layout | None:
    """Return the layout if `data` holds the files of SCANIA or C-MAPSS, or else None."""
    if not data.exists():
        return None
    folder = data if data.is_dir() else data.parent
    files = {path.name.lower(): path for path in sorted(folder.iterdir()) if path.is_file()}
    is_part = data.is_dir() or data.name.lower().startswith(("train_", "validation_", "test_"))
    return (_scania(files, namer) if is_part else None) or _cmapss(files, data, namer)


def _scania(files: dict[str, Path], namer: Namer) -> Layout | None:
    if "train_operational_readouts.csv" not in files:
        return None
    if "train_tte.csv" not in files:
        folder = files["train_operational_readouts.csv"].parent
        raise WearhouseError(f"{folder} lacks train_tte.csv, the training outcomes. Add it.")
    roles = {
        "readouts": "operational_readouts",
        "outcomes": "tte",
        "labels": "labels",
        "attributes": "specifications",
    }
    splits = {}
    for split in ("train", "validation", "test"):
        foreign = "labels" if split == "train" else "outcomes"
        found = {
            role: namer.open_ended(_with_later_parts(path, files))
            for role, suffix in roles.items()
            if role != foreign and (path := files.get(f"{split}_{suffix}.csv"))
        }
        if "readouts" in found:
            splits[split] = found
    return Layout("SCANIA", "scania", splits, files["train_operational_readouts.csv"])


def _with_later_parts(path: Path, files: dict[str, Path]) -> list[Path]:
    """The file, and those named like it but for a number or a date at the end."""
    pattern = re.escape(path.stem.lower()) + r"[-_ \d]*\.csv"
    return [other for name, other in files.items() if re.fullmatch(pattern, name)]


def _cmapss(files: dict[str, Path], data: Path, namer: Namer) -> Layout | None:
    subsets = [found[1] for name in files if (found := re.fullmatch(r"train_(fd\d+)\.txt", name))]
    if data.is_file():
        subsets = [subset for subset in subsets if subset in data.name.lower()]
    if not subsets:
        return None
    if len(subsets) > 1:
        raise WearhouseError(
            f"{data} holds several C-MAPSS subsets. Name one: "
            f"--data {files[f'train_{subsets[0]}.txt']}"
        )
    (subset,) = subsets
    training = namer.exact(files[f"train_{subset}.txt"])
    splits: dict[str, dict[str, Any]] = {
        "train": {"readouts": training, "run_to_failure": True, "id_prefix": "train-"}
    }
    if test := files.get(f"test_{subset}.txt"):
        splits["test"] = {"readouts": namer.exact(test), "id_prefix": "test-"}
        if answers := files.get(f"rul_{subset}.txt"):
            splits["test"]["remaining_life"] = namer.exact(answers)
    return Layout("C-MAPSS", "cmapss", splits, files[f"train_{subset}.txt"])
