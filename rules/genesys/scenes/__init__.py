"""Scenes around the fight: group checks."""
