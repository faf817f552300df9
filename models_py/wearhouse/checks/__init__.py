"""Great Expectations suites, run inside the build."""
