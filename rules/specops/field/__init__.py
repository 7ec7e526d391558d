"""The ground: the grid, sight, cover and paths."""
