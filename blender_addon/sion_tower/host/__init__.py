"""Blender's differences between versions, and its ways of showing text."""
