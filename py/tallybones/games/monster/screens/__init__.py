"""The parts that Space Monster gives to the shared screens."""
