"""Walks a scene into a snapshot."""
