"""Home, the library, the party and the other pages around a fight."""
