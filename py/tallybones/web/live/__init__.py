"""A linked table on screen. None of this is imported until someone links or opens a display."""
