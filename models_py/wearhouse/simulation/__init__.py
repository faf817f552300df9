"""Simulated fleets in the nine-file layout of SCANIA Component X."""
