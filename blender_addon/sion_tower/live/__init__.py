"""Keeps the check of the open level up to date."""
