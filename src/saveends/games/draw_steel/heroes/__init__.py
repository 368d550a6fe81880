"""Heroes in play: their resources, class features, surges and Victories."""
