"""The study of symbolic failure formulas, their threshold vote, and forests on their outputs."""
