"""The pictures of the README, made from the real app: `uv run python -m screenshots`."""
