"""Panels, the overlay and translations."""
