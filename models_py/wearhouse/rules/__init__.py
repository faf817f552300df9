"""Short rules: conditions on small terms, joined by `and` and `or`."""
