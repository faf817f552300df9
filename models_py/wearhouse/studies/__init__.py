"""The two published studies, and the store that lets a long one resume."""
