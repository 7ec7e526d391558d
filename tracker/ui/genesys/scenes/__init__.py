"""Group checks, fear and hazards."""
