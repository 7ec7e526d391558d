"""Readings of a fight for an audience: the players' view, recaps and plain text."""
