"""What leaves a phone or arrives on it: posts, codes and backups."""
