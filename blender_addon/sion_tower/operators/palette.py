"""Adding the media folder's pieces."""
