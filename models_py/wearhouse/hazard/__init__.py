"""The deployed fleet model: its features, training, survival curves and reasons."""
