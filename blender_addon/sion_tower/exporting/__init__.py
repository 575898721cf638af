"""The one way out of Blender, for every target."""
