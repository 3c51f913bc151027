"""An adventure played alone, with the app as its GM."""
