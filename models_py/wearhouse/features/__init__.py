"""Window features with tsfresh's definitions. Import from the submodules: some are slow to load."""
