"""Play Here."""
