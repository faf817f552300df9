"""What the target needs on this machine, checked before anything starts."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path

from wearhouse.errors import WearhouseError


def require_spark() -> None:
    """Stop with a remedy if PySpark, dbt-spark or Java is missing."""
    if not (find_spec("pyspark") and find_spec("dbt.adapters.spark")):
        raise WearhouseError(
            "The target spark needs Wearhouse's extra `spark`. Install it as you installed "
            "Wearhouse, for example with: pip install '.[spark]'"
        )
    # Where Spark's own launcher looks.
    home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=(home and Path(home, "bin")) or None):
        place = f"JAVA_HOME ({home})" if home else "PATH"
        raise WearhouseError(
            f"The target spark needs Java 17 or later, and there is none in {place}. Install it, "
            "or set JAVA_HOME."
        )
