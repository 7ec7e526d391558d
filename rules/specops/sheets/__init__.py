"""Soldiers' sheets, and house rules."""
