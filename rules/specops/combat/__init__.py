"""Shots, explosives, harm, ammunition and power points."""
