"""File > Export > Sion Tower Model."""
