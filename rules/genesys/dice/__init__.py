"""The dice themselves: faces, notation, pools and odds."""
