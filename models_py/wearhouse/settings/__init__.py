"""What `wearhouse.yml` may hold, and reading it."""
