"""What the add-on makes and keeps up in an open file."""
