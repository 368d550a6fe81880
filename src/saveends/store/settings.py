"""What the tracker keeps beside the fights: its secrets, what players see, and kept phrases."""

import secrets

import msgspec

from saveends.basics import limits
from saveends.basics.errors import InvalidCommand
from saveends.basics.names import fold
from saveends.store.database import Database
from saveends.store.errors import StoreError


class Showing(msgspec.Struct, frozen=True):
    """Which fight the players see, and how far each fight had got when that was decided."""

    fight: int | None = None
    stays: bool = False
    """Whether it was chosen or got under way. Until one is, any step draws the players."""
    revisions: dict[int, int] = {}


class Settings:
    """The values that outlast a restart. Reading one never writes."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def make_secrets(self) -> None:
        """Make the key and the players' link, unless they are made already."""
        for name in ("key", "share"):
            if self._get(name) is None:
                with self._database.transaction():
                    self._set(name, self._get(name) or secrets.token_urlsafe(16))

    @property
    def key(self) -> str:
        """The game master's key."""
        return self._secret("key")

    @property
    def share(self) -> str:
        """The secret in the players' link."""
        return self._secret("share")

    def renew_share(self) -> None:
        """Make the players' link a new one. The old one stops working."""
        self._set("share", secrets.token_urlsafe(16))

    @property
    def showing(self) -> Showing:
        """What was last decided about the players' view."""
        if stored := self._get("audience"):
            return msgspec.json.decode(stored, type=Showing)
        chosen = self._get("showing")  # all that format 1 kept
        return Showing(int(chosen), stays=True) if chosen else Showing()

    @showing.setter
    def showing(self, showing: Showing) -> None:
        self._set("audience", msgspec.json.encode(showing).decode())

    def phrases(self, game: str) -> dict[str, dict[str, str]]:
        """The conditions that the game master has made and kept, as options of `effect`."""
        text = self._get(f"conditions/{game}") or "{}"
        return msgspec.json.decode(text, type=dict[str, dict[str, str]])

    def keep_phrase(self, game: str, name: str, options: dict[str, str]) -> None:
        """Keep one for every fight of a game. It never takes the place of another."""
        with self._database.transaction():
            kept = self.phrases(game)
            if any(fold(it) == fold(name) and kept[it]["text"] != options["text"] for it in kept):
                raise InvalidCommand(
                    f"You have kept another {name}. Forget that first, or use another name."
                )
            limits.within(len(kept) + 1, limits.EFFECTS, "kept conditions")
            self._set(f"conditions/{game}", msgspec.json.encode(kept | {name: options}).decode())

    def forget_phrase(self, game: str, name: str) -> dict[str, str]:
        """Stop keeping one, and return its options. Fights that have it are unchanged."""
        with self._database.transaction():
            kept = self.phrases(game)
            options = kept.pop(name, {})
            self._set(f"conditions/{game}", msgspec.json.encode(kept).decode())
        return options

    def _secret(self, name: str) -> str:
        if (value := self._get(name)) is None:
            raise StoreError(
                f"The tracker's links are not made yet, as {self._database.path} is being held by"
                " another program or cannot be written. Try again when it is free."
            )
        return value

    def _get(self, name: str) -> str | None:
        rows = self._database.run("SELECT value FROM settings WHERE name = ?", name)
        return rows[0][0] if rows else None

    def _set(self, name: str, value: str) -> None:
        with self._database.transaction():
            self._database.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)
