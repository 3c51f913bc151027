"""What every roll shares: its form, its dice, its odds and its result."""
