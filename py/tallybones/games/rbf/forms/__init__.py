"""A form for each roll of RBF."""
