"""The target `spark`: what is the size of the readouts is worked on by a cluster."""
