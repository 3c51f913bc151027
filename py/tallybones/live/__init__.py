"""Linked tables: the pages that phones leave for each other, and what each does about them."""
