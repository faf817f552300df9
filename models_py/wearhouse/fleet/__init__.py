"""Features, training and scoring for fleets, as functions of Arrow tables."""
