"""What a .blend file stores of a level."""
