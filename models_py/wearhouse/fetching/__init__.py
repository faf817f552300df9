"""Download the public data sets."""
