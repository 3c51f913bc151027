"""The games' rules, as pure functions from terms and dice to a frozen result."""
