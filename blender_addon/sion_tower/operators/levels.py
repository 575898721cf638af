"""Renaming, ordering and removing levels."""
