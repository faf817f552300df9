"""Small helpers that know nothing of maintenance."""
