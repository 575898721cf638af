"""The media folder's pieces, and placing them."""
