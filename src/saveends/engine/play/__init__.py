"""The fight, and everything that can happen in it."""
