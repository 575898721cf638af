"""The list of levels."""
