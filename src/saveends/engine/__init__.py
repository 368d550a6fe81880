"""The rules engine. It knows no game and no condition, and does no I/O."""
