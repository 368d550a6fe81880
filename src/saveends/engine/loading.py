"""Taking homebrew into a fight, which from then on carries it."""

from saveends.engine.conditions import refresh
from saveends.engine.errors import InvalidFile
from saveends.engine.fight import AnyFight
from saveends.engine.names import listed


def overlay_rules(fight: AnyFight, name: str, text: str) -> None:
    """Put a rules file on top of the others, or in place of an earlier one of its name."""
    old = fight.book.conditions
    again = ", in place of its earlier text" if name in fight.roster.homebrew else ""
    fight.homebrew[name] = text
    fight.roster.homebrew = tuple(dict.fromkeys([*fight.roster.homebrew, name]))
    fight.reread_rules()
    new = fight.book.conditions
    creatures = fight.where(lambda _: True)
    for creature in creatures:
        held = [n for it in creature.effects for n in (*it.conditions, *it.after, *it.failed)]
        if lost := [each for each in (*creature.conditions, *held) if each not in new]:
            raise InvalidFile(f"{name} no longer has {lost[0]}. Take it off {creature.name} first.")
    changes: dict[str, list[str]] = {"adds": [], "amends": [], "removes": []}
    for key, condition in new.items():
        if condition != old.get(key):
            verb = "removes" if condition.remove else "amends" if key in old else "adds"
            changes[verb].append(key)
    summary = "; ".join(f"{verb} {listed(names)}" for verb, names in changes.items() if names)
    fight.note(None, f"{name} is in play{again}" + (f": it {summary}." if summary else "."))
    for creature in creatures:
        refresh(fight, creature)
