"""Short digests, by which cached work is found again."""

import hashlib
import json


def digest(*parts: object) -> str:
    """Return 16 hex digits of the SHA-256 of the parts, written as JSON."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]
