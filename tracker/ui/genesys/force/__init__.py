"""Destiny."""
