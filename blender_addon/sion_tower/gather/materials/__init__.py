"""Reads materials: as passes where those can say them, else as something to bake."""
