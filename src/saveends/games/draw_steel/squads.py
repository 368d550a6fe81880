"""Squads: up to eight minions of one name, with one pool of Stamina and at most one captain."""

from collections.abc import Mapping, Sequence
from typing import Any

from saveends.basics.errors import InvalidCommand
from saveends.basics.names import fold, listed, numbered_apart, stem_of
from saveends.engine.play import actions, durations
from saveends.engine.play.triggers import mark
from saveends.engine.state.messages import AppliedRule, message
from saveends.engine.state.questions import Refused
from saveends.engine.state.records import Block
from saveends.engine.state.situation import Situation, modified
from saveends.games.draw_steel.sheet import Creature, Fight
from saveends.rules.language import Modify

SQUAD_SIZE = 8


def squad_of(fight: Fight, minion: Creature) -> list[Creature]:
    """The living minions of this one's squad."""
    if minion.squad is None:
        return [] if minion.dead else [minion]
    return fight.where(lambda other: other.squad == minion.squad and not other.dead)


def pool_of(fight: Fight, minion: Creature) -> tuple[int, int]:
    """The Stamina that a squad has left, and what its living would have unhurt."""
    squad = squad_of(fight, minion)
    return sum(it.health or 0 for it in squad), sum(it.worth for it in squad)


def organize(fight: Fight, creatures: Sequence[Creature], changed: Mapping[str, Any]) -> None:
    """Put the minions of one `add` or `set` in their squads, and the squads under a captain."""
    if not changed.keys().isdisjoint({"kind", "group"}):
        _regroup(fight, creatures)
    if "captain" in changed:
        word = changed["captain"] or ""
        captain = None if fold(word) in ("", "none") else fight.find(word)
        for creature in {it.squad or it.name: it for it in creatures}.values():
            _appoint(fight, creature, captain)
    for creature in creatures:
        muster(fight, creature)


def muster(fight: Fight, minion: Creature) -> None:
    """Give a squad the Stamina that its captain brings, or take it back, which kills nobody."""
    if minion.dead or minion.health is None or _boost(fight, minion)[0] == minion.boost:
        return
    reasons = _boost(fight, minion)[1]
    for member in squad_of(fight, minion):
        if member.health is not None:
            old, member.boost = member.boost, _boost(fight, member)[0]
            member.health = max(1, member.health + member.boost - old)
    said = message(
        "draw-steel.squad-stamina",
        minion,
        squad=minion.squad or minion.name,
        worth=minion.worth,
        pool=pool_of(fight, minion)[0],
    )
    fight.note(said, *reasons)


def _boost(fight: Fight, minion: Creature) -> tuple[int, list[AppliedRule[Modify]]]:
    reasons = fight.rules(Modify, minion, "max-stamina") if minion.kind == "minion" else []
    return int(modified(0, reasons)), reasons


def _regroup(fight: Fight, creatures: Sequence[Creature]) -> None:
    loose = []
    for creature in creatures:
        mates = [it for it in squad_of(fight, creature) if it not in creatures]
        if (
            creature.squad
            and creature.kind == "minion"
            and mates
            and mates[0].group == creature.group
        ):
            continue
        if mates or creature.kind != "minion":
            creature.captain = None
        creature.squad = None
        if creature.kind == "minion":
            loose.append(creature)
    for minion in loose:
        if minion.group:
            _join(fight, minion)
    for stem in dict.fromkeys(map(_stem, loose)):
        alike = [it for it in loose if it.group is None and _stem(it) == stem]
        for start in range(0, len(alike), SQUAD_SIZE):
            name = _unused_name(fight, stem)
            for minion in alike[start : start + SQUAD_SIZE]:
                minion.group = minion.squad = name


def _join(fight: Fight, minion: Creature) -> None:
    """Join the squad of its own name in its group, or begin one."""
    squad = fight.where(
        lambda it: it.squad and it.group == minion.group and _breed(it) == _breed(minion)
    )
    if not squad:
        minion.squad = _unused_name(fight, _stem(minion), minion.group)
        return
    minion.squad, minion.captain = squad[0].squad, squad[0].captain
    if (size := len(squad_of(fight, minion))) > SQUAD_SIZE:
        fight.refuse(message("draw-steel.squad-too-big", minion, group=minion.group, size=size))


def _stem(minion: Creature) -> str:
    return stem_of(minion.name).strip()


def _breed(minion: Creature) -> str:
    """What it is a minion of: its stat block's name, or else its own, without a number."""
    return fold(stem_of(Block.name_in(minion.like or minion.name)))


def _unused_name(fight: Fight, stem: str, own_group: str | None = None) -> str:
    others = fight.where(lambda it: it.group)
    taken = {it.squad for it in others} | {it.group for it in others if it.group != own_group}
    return numbered_apart(stem, filter(None, taken), f"{stem} squad")


def _appoint(fight: Fight, minion: Creature, captain: Creature | None) -> None:
    squad = squad_of(fight, minion) or [minion]
    if captain:
        if minion.kind != "minion" or captain.kind == "minion":
            raise InvalidCommand(
                "captain= goes on a squad of minions, and names a non-minion.",
                plain="Only a squad of minions has a captain, who is no minion.",
            )
        _check_captain(fight, squad, captain)
        if captain.name not in fight.scene.captains:
            fight.scene.captains += (captain.name,)
    for member in squad:
        member.captain = captain.name if captain else None


def _check_captain(fight: Fight, squad: list[Creature], captain: Creature) -> None:
    if captain.dead:
        fight.refuse(message("is-dead", captain))
    if led := fight.where(
        lambda it: it.captain == captain.name and not it.dead and it not in squad
    ):
        fight.refuse(message("draw-steel.leads-another", captain, squad=led[0].squad))
    lost = fight.creature(squad[0].captain)
    if (
        lost
        and lost.dead
        and fight.scene.round
        and lost.marks.get(durations.LOST) == fight.scene.round
    ):
        fight.refuse(message("draw-steel.captain-just-lost", squad[0], squad=squad[0].squad))


def one_squad(named: Sequence[Creature]) -> list[Creature]:
    """The minions that a typed name means when it is they who act. A captain is not among them."""
    minions = [it for it in named if it.kind == "minion"]
    if not minions:
        raise InvalidCommand(f"Only minions act together. Name just one: {named[0].name}?")
    if len(squads := list(dict.fromkeys(it.squad or it.name for it in minions))) > 1:
        raise InvalidCommand(f"That is several squads. Name one: {listed(squads, 'or')}.")
    return minions


def ready(
    fight: Fight, named: Sequence[Creature], kind: str, facts: frozenset[str], wanted: int
) -> list[Creature]:
    """A whole squad, led by those who can take this action and among them by any one named."""
    lead, at = named[0], Situation(facts | {kind}, named[0].name)
    squad = sorted(squad_of(fight, lead), key=lambda it: len(named) > 1 or it is not lead)
    squad.sort(key=lambda it: actions.obstacle(fight, it, kind, at) is not None)
    if wanted > len(squad):
        raise Refused(message("draw-steel.too-few-minions", lead, wanted=wanted, size=len(squad)))
    return squad


def roll_once(fight: Fight, squad: Sequence[Creature], what: str) -> None:
    """Refuse a squad its second roll of a turn for one thing."""
    fresh = [mark(minion, f"squad-{what}", minion.begun) for minion in squad]
    if fight.scene.round and not all(fresh):
        fight.refuse(message("draw-steel.one-roll", squad[0], squad=squad[0].squad, what=what))
