"""Saves: one SQLite file that holds every fight and each game's library of creatures."""

from saveends.store.database import StoreError
from saveends.store.fights import Entry, Store
from saveends.store.saved import SavedEncounter, StaleRevision

__all__ = ["Entry", "SavedEncounter", "StaleRevision", "Store", "StoreError"]
