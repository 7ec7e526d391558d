"""The editor of a stat block."""
