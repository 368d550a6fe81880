"""The routes for seats: a player's phone and API, and the game master's API for them."""
