"""A rule is read the same in any of the ways in which a book might word it."""

import pytest

from saveends import Encounter
from saveends.games.draw_steel.prose.reader import DrawSteelProse
from saveends.rules.prose.readings import Speaker

PROSE = DrawSteelProse.of(Encounter("draw-steel")._fight.book)

ALIKE = """
rider: The warden restores 5 Stamina to each ally in the area.
    Each ally in the area regains 5 Stamina.
rider: The warden heals the target for 5 Stamina.
    The target regains 5 Stamina.
rider: If the target becomes winded from this damage, they are dazed (save ends).
    If this ability makes the target winded, they are dazed (save ends).
rider: If the target is at full Stamina, they take 3 damage.
    A target with full Stamina takes 3 damage.
rider: If the target has no temporary Stamina, they take 3 damage.
    A target without temporary Stamina takes 3 damage.
rider: The target is pushed 3 squares. This forced movement ignores stability.
    The target is pushed 3 squares, ignoring stability.
rider: The target can't target the warden with strikes (EoT).
    The target can't make strikes against the warden (EoT).
rider: This ability gains an edge and pushes the target 2 squares.
    This ability gains an edge. The target is pushed 2 squares.
rider: This ability gains an edge and targets one additional creature.
    This ability gains an edge. This ability targets one additional creature.
rider: The target removes one condition or effect that can be ended by a saving throw.
    The target ends one effect on them that can be ended by a saving throw.
rider: The target is slowed until the end of the round, and the warden has damage immunity 2.
    Until the end of the round, the target is slowed and the warden has damage immunity 2.
rider: The warden points at the target, and they are slowed (EoT).
    The target is slowed (EoT).
trait: While adjacent to the warden, enemies can't shift.
    Enemies adjacent to the warden can't shift.
trait: The warden deals 3 fire damage to any enemy who starts their turn adjacent to them.
    Any enemy who starts their turn adjacent to the warden takes 3 fire damage.
trait: Any damage the warden takes from ranged strikes is halved.
    The warden takes half damage from ranged strikes.
trait: Any enemy who damages the warden is frightened of them (EoT).
    Whenever an enemy damages the warden, that enemy is frightened (EoT).
answer: The warden becomes the triggering strike's new target.
    The warden becomes the target of the triggering strike.
"""
"""A passage, and under it one that means the same."""

UNSURE = """
rider: The warden points at an ally, and they regain 5 Stamina.
rider: The warden has damage immunity 2 and the target is dazed until the end of their next turn.
rider: The warden pats the target, regaining 5 Stamina.
"""


def read(line):
    kind, _, text = line.partition(": ")
    return PROSE.read(text, kind, Speaker("Bog Warden"))


def meaning(line):
    """Its rules in plain words, however they are divided among its sentences."""
    return sorted(read(line).understood.lower().rstrip(".").replace(". ", "; ").split("; "))


def pairs(table):
    lines = table.strip().splitlines()
    return [
        (one, f"{one.partition(':')[0]}: {other.strip()}")
        for one, other in zip(lines[::2], lines[1::2], strict=True)
    ]


@pytest.mark.parametrize(("one", "other"), pairs(ALIKE))
def test_a_rule_in_other_words_is_the_same_rule(one, other):
    assert read(one).runs_whole
    assert meaning(one) == meaning(other)


@pytest.mark.parametrize("line", UNSURE.strip().splitlines())
def test_a_wording_that_leaves_a_doubt_is_shown(line):
    assert not read(line).understood
