"""Reads a Blender scene into records."""
