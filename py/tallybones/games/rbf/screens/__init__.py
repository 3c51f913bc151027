"""The parts that RBF gives to the shared screens."""
