"""Initiative and checks."""
