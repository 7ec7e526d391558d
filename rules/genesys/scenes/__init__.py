"""Scenes around the fight: group checks, talking, fear and hazards."""
