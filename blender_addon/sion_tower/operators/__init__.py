"""Buttons and menu entries."""
