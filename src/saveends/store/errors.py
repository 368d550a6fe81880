"""What can go wrong with the saves."""

from saveends.basics.errors import SaveEndsError


class StoreError(SaveEndsError):
    """The saves cannot be read or written. What was saved before is untouched."""


class DamagedFile(StoreError):
    """The whole file makes no sense, or is another program's."""


class DamagedFight(StoreError):
    """One fight cannot be read. It can still be exported, renamed and deleted."""

    def __init__(self, name: str, cause: object) -> None:
        super().__init__(name, cause)
        self.name, self.cause = name, str(cause).rstrip(".")

    def __str__(self) -> str:
        return (
            f'The fight "{self.name}" cannot be read: {self.cause}. It has been left as it is, and'
            " can still be exported as JSON. Other fights are not affected."
        )


class StaleRevision(SaveEndsError):
    """The fight has changed since the revision that a command was made against."""
