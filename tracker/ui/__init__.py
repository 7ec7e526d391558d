"""The Textual app: a shell that all games share, and a folder for each game."""
