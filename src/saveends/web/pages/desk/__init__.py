"""Steps that pass between the game master and the players' phones before they take effect."""
