"""Each game's forms and sheet, and the registry that loads them on demand."""
