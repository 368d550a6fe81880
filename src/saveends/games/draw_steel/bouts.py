"""Who attacks whom: one creature against each target, or a squad shared out among them."""

import re
from collections import Counter
from itertools import islice

from msgspec import Struct

from saveends.basics.errors import InvalidCommand
from saveends.basics.forms import read_whole
from saveends.engine import commands
from saveends.engine.play.effects import having
from saveends.engine.state.messages import message
from saveends.games.draw_steel.attack_terms import AttackTerms
from saveends.games.draw_steel.sheet import Creature, Fight
from saveends.games.draw_steel.squads import one_squad, ready, roll_once

_COUNTED = re.compile(r":(\d+)$")


class Bout(Struct):
    """One target, and who attacks it: one creature, or up to three minions."""

    target: Creature
    attackers: list[Creature]


def pair_up(
    fight: Fight, attack: AttackTerms, facts: frozenset[str]
) -> tuple[list[Creature], list[Bout]]:
    """Everyone who attacks, and who attacks whom."""
    group = fight.find_group(attack.who)
    if not attack.targets and attack.roll and not attack.test:
        raise InvalidCommand(f"{attack.name or 'An attack'} needs targets.")
    if not attack.targets or not (group[1:] or any(map(_COUNTED.search, attack.targets))):
        targets = commands.creatures.living(fight, attack.targets)
        return group[:1], [Bout(target, group[:1]) for target in targets]
    group = one_squad(group)
    counts: Counter[str] = Counter()
    for word in attack.targets:
        found = _COUNTED.search(word)
        for target in commands.creatures.living(fight, (word[: found.start()] if found else word,)):
            counts[target.name] += read_whole(word, found[1]) if found else 1
    squad = _squad(fight, attack, group, facts, counts)
    unused = iter(squad)
    return squad, [_bout(fight.creatures[it], [*islice(unused, n)]) for it, n in counts.items()]


def _bout(target: Creature, minions: list[Creature]) -> Bout:
    """The damage is the first minion's. If the target has judged one of them, that is it."""
    if "judging" in target.conditions:
        minions.sort(key=lambda it: all(by.source != target.name for by in having(it, "judged")))
    return Bout(target, minions)


def _squad(
    fight: Fight,
    attack: AttackTerms,
    named: list[Creature],
    facts: frozenset[str],
    counts: dict[str, int],
) -> list[Creature]:
    """The minions that make a squad's attack: those who can, and first any one named."""
    kind, wanted = attack.kind, sum(counts.values())
    if 0 in counts.values():
        raise InvalidCommand("Each target needs at least 1 minion.")
    squad = ready(fight, named, kind, facts, wanted)
    if max(counts.values()) > attack.most_to_a_target:
        fight.refuse(message("draw-steel.too-many-attackers", squad[0]))
    if attack.roll and kind == "main" and squad[0].name not in fight.scene.extra:
        roll_once(fight, squad, "attack")
    return squad[:wanted]
