"""The parts that Soldiers of Fortune gives to the shared screens."""
