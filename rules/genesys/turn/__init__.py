"""A turn: initiative, maneuvers, checks, conditions, ranges and story points."""
