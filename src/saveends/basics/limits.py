"""The stated limits. Past one, the command is undone and the message names it."""

from saveends.basics.errors import InvalidFile, LimitExceeded

CREATURES = 500
EFFECTS = 100
DICE = 100
SIDES = 100
NUMBER = 1_000_000
NAME = 100
COMMAND_BYTES = 4 * 1024
RULES_BYTES = 256 * 1024
RULES_LINE_BYTES = 1024
IMPORT_BYTES = 20 * 1024 * 1024
ARCHIVE_BYTES = 1024 * 1024 * 1024
DOWNLOAD_SECONDS = 300
DOWNLOAD_SILENCE_SECONDS = 20
ODDS_POOL = 24
ODDS_EVENTS = 100_000
RUNS = 1_000_000_000
TRIALS = 4
TRIAL_RUNS = 100_000
TRIAL_SECONDS = 120
TRIAL_UNSEEN_SECONDS = 15
TRIAL_PROCESSES = 6
ROSTER_ROWS = 10_000
ROSTER_COLUMNS = 200
FIRINGS = 1000
NESTED_FIRINGS = 50
RESPONSES = 100


def within(amount: float, limit: int, what: str) -> None:
    """Refuse an amount whose size is past the limit."""
    if abs(amount) > limit:
        raise LimitExceeded(f"That is past the limit of {limit:,} {what}.")


def too_large_a_sheet(place: str) -> InvalidFile:
    """The error for a sheet with something in a cell that is too far out."""
    most = f"{ROSTER_ROWS:,} rows of {ROSTER_COLUMNS} columns"
    return InvalidFile(f"{place} is past the limit of {most}.")
