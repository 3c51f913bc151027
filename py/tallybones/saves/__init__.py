"""The save format, the device's store, and backups going out and coming in."""
