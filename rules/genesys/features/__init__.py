"""Talents and abilities."""
