"""A file that is dropped on the page, or posted to the API."""

from pathlib import PurePosixPath

from saveends.basics import limits
from saveends.basics.names import require_printable
from saveends.encounter import Encounter
from saveends.history.steps import Outcome
from saveends.importers import import_data


def file_name(sent: str) -> str:
    """The name that a file was sent under, without any folders."""
    name = PurePosixPath(sent.replace("\\", "/")).name
    require_printable(name)
    limits.within(len(name), 255, "letters in a file's name")
    return name


def load(fight: Encounter, data: bytes, name: str) -> Outcome:
    """Take in homebrew rules, a roster or stat blocks, as the ending of the name says."""
    name = file_name(name)
    if not name.lower().endswith(".toml"):
        return import_data(fight, data, name)
    limits.within(len(data), limits.RULES_BYTES, "bytes in a rules file")
    return fight.add_rules(data, name)
