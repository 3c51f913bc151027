"""Rollable lists, read from text as people have it. docs/dice.md has the forms."""

from tallybones.rules.lists.reading import MAX_ENTRIES, MAX_ENTRY_LENGTH, MAX_LENGTH, parse
from tallybones.rules.lists.rollable import Entry, RollableList

__all__ = ["MAX_ENTRIES", "MAX_ENTRY_LENGTH", "MAX_LENGTH", "Entry", "RollableList", "parse"]
