"""The reading of a list that was kept in format 2, which holds until the list is edited.

Never improve it: a change here would change the odds of lists that people already use. It needs
no checks of its own, since a text was kept only if it passed them.
"""
