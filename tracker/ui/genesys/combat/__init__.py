"""Attacks and harm."""
