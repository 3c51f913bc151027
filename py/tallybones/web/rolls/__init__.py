"""From any roll to its form and its words, and the two rolls that belong to no game."""
