"""Scenes, calls for a roll, trackers and loot: the play between fights."""
