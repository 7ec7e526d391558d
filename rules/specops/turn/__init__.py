"""Dice, the order of turns, and moving."""
