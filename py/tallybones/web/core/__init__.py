"""What every screen stands on: fields, links, words, the session and the host."""
