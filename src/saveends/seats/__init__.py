"""A fight from a player's seat: what the player knows of it, and what they may do in it."""
