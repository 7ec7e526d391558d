"""Genesys: narrative dice, initiative slots and critical injuries."""
