"""Taking homebrew into a fight, which from then on carries it."""

import re
from pathlib import PurePosixPath

from saveends.basics.errors import InvalidFile
from saveends.basics.names import fold
from saveends.engine.play.areas import close_lost_auras
from saveends.engine.play.conditions import refresh
from saveends.engine.play.fight import AnyFight
from saveends.engine.state.events import RulesLoaded
from saveends.rules import pinning, reader
from saveends.rules.pinning import Homebrew


def load_rules(fight: AnyFight, name: str, text: str) -> None:
    """Put a rules file on top of the others, or in place of an earlier version of itself."""
    file = pinning.pin(name, text, reader.sentences(fight.game))
    overlay(fight, name, file)
    fight.homebrew[name] = pinning.pin_phrases(name, file, fight.book.phrases)
    fight.reread_rules()
    close_lost_auras(fight)


def overlay(fight: AnyFight, name: str, file: Homebrew) -> None:
    """The same for a file that has been loaded before, into this fight or another."""
    old, earlier = fight.book.conditions, versions_of(fight, name, file)
    files = [name if other in earlier else other for other in fight.roster.homebrew]
    fight.homebrew[name] = file
    fight.revise_roster(homebrew=tuple(dict.fromkeys([*files, name])))
    fight.reread_rules()
    new = fight.book.conditions
    creatures = fight.where(lambda _: True)
    for creature in creatures:
        held = [n for it in creature.effects for n in (*it.supplies, *it.after, *it.failed)]
        if lost := [each for each in (*creature.conditions, *held) if each not in new]:
            raise InvalidFile(f"{name} no longer has {lost[0]}. Take it off {creature.name} first.")
    changed = [key for key, condition in new.items() if condition != old.get(key)]
    removes = [key for key in changed if new[key].remove] + [key for key in old if key not in new]
    adds = tuple(key for key in changed if key not in old and key not in removes)
    amends = tuple(key for key in changed if key in old and key not in removes)
    fight.tell(RulesLoaded(None, name, tuple(earlier), adds, amends, tuple(removes)))
    for creature in creatures:
        fight.subjects.note_all(creature)
        refresh(fight, creature)


def versions_of(fight: AnyFight, name: str, file: Homebrew) -> list[str]:
    """The files in play that are this one again, though it may have been moved or edited since."""
    tables = _tables(name, file)

    def is_version(other: str) -> bool:
        theirs = _tables(other, fight.homebrew.peek(other))
        namesake = _stem(other) == _stem(name) and not tables.keys().isdisjoint(theirs)
        defined = [key for key, table in theirs.items() if "summary" in table]
        redefined = theirs.keys() <= tables.keys() and any(
            "summary" in tables[it] for it in defined
        )
        return other == name or theirs == tables or namesake or redefined

    return list(filter(is_version, fight.roster.homebrew))


def _tables(name: str, file: Homebrew) -> dict[str, dict[str, object]]:
    document = pinning.parse(name, file.text)
    return {fold(key): table for key, table in document.items() if isinstance(table, dict)}


def _stem(name: str) -> str:
    """A file's name, without its folder or the number that a browser gives a second download."""
    return re.sub(r" ?\(\d+\)$", "", fold(PurePosixPath(name).stem))
