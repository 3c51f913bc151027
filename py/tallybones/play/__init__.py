"""Characters, the log and undo: frozen values, and pure functions that return new ones."""
