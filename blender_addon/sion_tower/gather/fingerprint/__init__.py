"""Fingerprints of all that Cycles is given, by which a bake is known to be up to date."""
