"""The rolls of RBF, as values."""
