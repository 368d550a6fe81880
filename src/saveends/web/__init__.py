"""The tracker: the game master's pages, the players' view and the HTTP API."""
