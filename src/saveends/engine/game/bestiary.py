"""Where a game's published stat blocks are. The project holds none of their text."""

import tomllib
from typing import Self

import msgspec


class Bestiary(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Files in a GitHub repository, as they were at one commit."""

    title: str
    licence: str
    repository: str
    """As `OWNER/NAME`."""
    commit: str
    sha256: dict[str, str]
    """The hash of each file, by its path in the repository. The one that matters most is first."""

    @classmethod
    def read(cls, toml: str) -> Self | None:
        """The bestiary that a game's bestiary.toml describes, if it has one."""
        return msgspec.convert(tomllib.loads(toml), cls) if toml else None

    @property
    def page(self) -> str:
        """Where a person can look at the files."""
        return f"https://github.com/{self.repository}/tree/{self.commit}"
