"""Makes Blender's data from records."""
