"""The journal: reading it, writing in it, its chapters, and taking it elsewhere."""
