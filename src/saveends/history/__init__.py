"""The steps of a fight, and a whole fight as one document."""
