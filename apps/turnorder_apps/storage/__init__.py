"""Saved fights and the roster, in one SQLite file."""
