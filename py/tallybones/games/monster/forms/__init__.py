"""A form for each roll of Space Monster."""
