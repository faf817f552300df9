"""The command line. It imports the rest of the package lazily, so that `--help` is instant."""
