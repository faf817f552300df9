"""Read, export and word a workspace's published results."""
