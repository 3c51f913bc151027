"""Screens and their handlers. Only `browser` touches the browser."""
