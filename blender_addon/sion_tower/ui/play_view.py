"""What Play Here draws."""
