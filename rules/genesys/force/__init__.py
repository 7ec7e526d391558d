"""The Force die's points, and destiny."""
