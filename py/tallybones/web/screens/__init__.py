"""The screens that all games share. Each module offers `screen`, `ACTIONS`, or both."""
