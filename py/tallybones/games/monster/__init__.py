"""Space Monster. Shared code reaches it only through `kit.KIT` and `ui.UI`."""
