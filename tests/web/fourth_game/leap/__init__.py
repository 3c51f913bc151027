"""Leap, a toy game: a d6 plus grit must reach the gap, and three bruises put you down."""
