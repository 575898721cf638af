"""Finds what a render would draw."""
