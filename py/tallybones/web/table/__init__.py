"""The GM's side: tables, fights, foes and requests."""
