"""A form for each roll of Soldiers of Fortune."""
