"""Reads meshes, with the materials and images that they use."""
