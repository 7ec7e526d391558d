"""Attacks, hits, spending, injuries and recovery."""
