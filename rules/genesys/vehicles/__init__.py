"""Vehicles: their crew, piloting, critical hits and repairs."""
