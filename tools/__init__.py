"""Tools for those who work on Roundkeeper."""
