"""The ground: the grid, sight, cover, paths and fog."""
