"""Saves: one SQLite file that holds every fight and each game's library of creatures."""

from saveends.store.backups import restore_backup
from saveends.store.errors import DamagedFight, StaleRevision, StoreError
from saveends.store.fights import Entry, Store
from saveends.store.saved_encounter import SavedEncounter
from saveends.store.standing import Party

__all__ = [
    "DamagedFight",
    "Entry",
    "Party",
    "SavedEncounter",
    "StaleRevision",
    "Store",
    "StoreError",
    "restore_backup",
]
