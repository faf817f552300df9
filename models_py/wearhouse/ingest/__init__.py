"""From users' files to the warehouse's `raw` schema."""
