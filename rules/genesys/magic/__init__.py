"""Spells, their effects, and implements."""
