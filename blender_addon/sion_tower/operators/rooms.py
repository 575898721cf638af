"""Drawing rooms and walls."""
