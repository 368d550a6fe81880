"""A rule is read the same in any of the ways in which a book might word it."""

import pytest
from kit import creature, do, play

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
rider: If this maneuver leaves the target prone, they're dazed (EoT).
    If this ability knocks the target prone, they are dazed (EoT).
rider: If the target dies from this damage, the warden regains 10 Stamina.
    If this ability kills the target, the warden regains 10 Stamina.
rider: A target who becomes winded from this strike is dazed (EoT).
    A target made winded by this ability is dazed (EoT).
rider: The target takes 4 damage, or 8 damage if they are prone.
    The target takes 4 damage. If they are prone, they take 8 damage instead.
rider: This ability gains an edge, or has a double edge if the target is prone.
    If the target is prone, this ability has a double edge. Otherwise, this ability gains an edge.
rider: The target is pushed 2 squares, or 4 squares if they have M < 1.
    The target is pushed 2 squares, or if they have M < 1, they are pushed 4 squares.
rider: The target is knocked prone at the end of the forced movement.
    After this ability is resolved, the target falls prone.
rider: The target takes 5 damage if they move before the end of their next turn.
    If the target moves before the end of their next turn, they take 5 damage.
rider: The target's speed is halved and they can't shift (save ends).
    The target has their speed halved and can't shift (save ends).
rider: The potency increases by 1 for each ally who is prone.
    The potency increases by 1 for each ally in the area.
rider: The target is grabbed and takes a bane on the Escape Grab maneuver.
    The target is grabbed. A target grabbed this way takes a bane on the Escape Grab maneuver.
rider: Each target not knocked prone is slowed (EoT).
    Each target who isn't prone is slowed (EoT).
rider: The damage increases by 3 and becomes fire damage.
    This ability deals an extra 3 damage. This ability deals fire damage.
rider: The warden can't use this ability while prone.
    The warden can use this ability only while they aren't prone.
rider: The warden regains Stamina equal to twice the number of targets.
    The warden regains 2 Stamina for each target.
trait: Allies within 5 squares of the warden, including the warden, can't be flanked.
    The warden and each ally within 5 squares of them can't be flanked.
trait: Any forced movement the warden is subjected to is reduced by 2 squares.
    The warden reduces all forced movement against them by 2 squares.
answer: The damage the target takes is halved.
    The damage is halved.
rider: Until the end of the target's next turn, they can't shift.
    The target can't shift until the end of their next turn.
rider: Enemies take a bane on strikes until the end of the round.
    Each enemy takes a bane on strikes until the end of the round.
rider: Until the end of the round, any strike made by a goblin gains an edge.
    Each goblin gains an edge on strikes until the end of the round.
rider: A kobold acting this turn gains a +2 bonus to speed.
    The warden gains a +2 bonus to speed until the end of their turn.
rider: The warden enters a frenzy until the end of the round. While in this frenzy, they can't shift.
    The warden can't shift until the end of the round.
rider: The fire burns until the end of the round, dealing 3 damage to any enemy who enters the area.
    Until the end of the round, any enemy who enters the area takes 3 damage.
rider: The target and the warden are both slowed (EoT).
    The warden is slowed (EoT). The target is slowed (EoT).
rider: Each target makes a free strike, and each of those strikes gains an edge.
    Each target makes a free strike with an edge.
rider: Twice during this movement, the warden can make a free strike.
    The warden can make two free strikes.
rider: If a target ends this shift adjacent to an enemy, they gain 5 temporary Stamina.
    Each target adjacent to an enemy gains 5 temporary Stamina.
rider: If the target is pushed adjacent to an ally, that ally can make a free strike against them.
    Each ally within 5 squares can make a free strike.
rider: Allies in the area aren't affected by this ability.
    This ability doesn't affect allies.
rider: Undead targets regain 5 Stamina instead of taking damage.
    Each undead target ignores the damage and instead regains 5 Stamina.
rider: Until the grab ends, the target can't shift.
    A target grabbed this way can't shift.
trait: While prone, the warden has cover. While winded, they have a +2 bonus to speed.
    While prone, the warden has cover. While winded, the warden has a +2 bonus to speed.
trait: Whenever the warden damages an enemy, they gain an edge on their next strike.
    Whenever the warden damages an enemy, the warden gains an edge on their next strike.
trait: Whenever an ally adjacent to the warden makes a strike, it deals an extra 1 damage.
    Each ally adjacent to the warden deals an extra 1 damage with strikes.
trait: Whenever the warden is knocked prone or force moved, they take 3 damage.
    Whenever the warden is knocked prone or is force moved, they take 3 damage.
trait: The warden's strikes gain an edge and push the target 1 square.
    The warden's strikes gain an edge. The warden's strikes push the target 1 square.
trait: Whenever a strike against the warden obtains a tier 1 outcome, the attacker takes 3 damage.
    When a creature obtains a tier 1 outcome on a strike against the warden, they take 3 damage.
answer: The warden makes a free strike against the target, with an edge if the target is prone.
    The warden makes a free strike against the target that gains an edge against a prone target.
rider: For each target who is prone, the warden regains 2 Stamina.
    The warden regains 2 Stamina for each target who is prone.
rider: For each enemy adjacent to them, the warden gains 2 temporary Stamina.
    The warden gains 2 temporary Stamina for each enemy adjacent to them.
rider: The Director gains Malice equal to the number of targets.
    You gain 1 Malice for each target.
rider: The damage from this ability ignores fire immunity.
    This ability ignores the target's fire immunity.
rider: If the target is undead or a demon, they take double damage.
    This ability deals double damage to undead and demons.
rider: A target no larger than the warden is grabbed.
    A target of the warden's size or smaller is grabbed.
rider: When the warden uses this ability while flying, it gains an edge.
    If the warden is flying, this ability gains an edge.
rider: The warden can push or pull the target 2 squares.
    The warden can either push the target 2 squares or pull them 2 squares.
rider: The target either takes 5 damage or is dazed (EoT) (their choice).
    The target must choose between taking 5 damage or being dazed (EoT).
rider: Oil spreads. The first enemy to enter the area takes 5 damage.
    Oil spreads. The first time an enemy enters the area, they take 5 damage.
trait: Any enemy who is adjacent to the warden at the end of their turn takes 2 damage.
    Any enemy who ends their turn adjacent to the warden takes 2 damage.
trait: While an ally is adjacent to the warden, that ally has fire immunity 5.
    Any ally adjacent to the warden has fire immunity 5.
trait: The warden has a +2 bonus to damage with strikes.
    The warden's strikes deal an extra 2 damage.
rider: The target is pushed 3 squares. The target is then no longer grabbed.
    The warden pushes the target 3 squares and releases the target.
rider: The target falls prone. If the warden is winded, the damage increases by 3.
    The target falls prone. If the warden is winded, this ability deals an extra 3 damage.
rider: Each bog sprite within 3 squares regains 5 Stamina.
    Each creature within 3 squares regains 5 Stamina.
rider: The warden glows until the end of the round. While glowing, they can't shift.
    The warden can't shift until the end of the round.
rider: The warden shifts 2 squares, ignoring difficult terrain, and makes a free strike.
    The warden makes a free strike.
rider: The warden moves into the target's space and pushes them 1 square.
    The target is pushed 1 square.
rider: The warden lifts the target into the air, vertical pushing them 3 squares.
    The target is vertical pushed 3 squares.
rider: The target's weapon grows hot. They take a bane on strikes (EoT).
    The target takes a bane on strikes (EoT).
rider: If the target is prone, they take 3 damage, and if they have M < 2, they are dazed (EoT).
    A prone target takes 3 damage. A prone target who has M < 2 is dazed (EoT).
rider: The warden gains an edge on strikes against the target while they are slowed this way.
    While the target is slowed this way, the warden gains an edge on strikes against them.
rider: The ability's damage and potency each increase by 1.
    This ability deals an extra 1 damage and its potency increases by 1.
rider: Choose one enemy within 5 squares. That enemy takes 3 damage.
    One enemy within 5 squares takes 3 damage.
trait: Whenever the warden makes a strike against a prone creature, they deal an extra 3 damage.
    The warden's strikes deal an extra 3 damage to prone creatures.
trait: Whenever the warden damages a prone enemy with a strike, that enemy takes 3 extra damage.
    The warden's strikes deal an extra 3 damage to prone enemies.
rider: The warden can shift 2 squares, and if they do, they can make a free strike.
    The warden can make a free strike.
rider: Before or after the strike, the warden can slide one adjacent ally 1 square.
    The warden can slide one adjacent ally 1 square.
rider: One ally the warden has line of effect to regains 5 Stamina.
    One ally within 5 squares regains 5 Stamina.
rider: If the target was prone before this ability was used, they take 3 damage.
    A target who is already prone takes 3 damage.
rider: The warden takes an additional move action and an additional maneuver on their turn.
    The warden takes an additional move action. The warden takes an additional maneuver.
answer: The warden steps in front of the target, becoming the new target of the strike.
    The warden becomes the target of the triggering strike.
answer: The warden melts away, halving the damage and shifting up to 3 squares.
    The warden halves the damage.
trait: Any enemy adjacent to the warden who makes a ranged strike takes a bane on it.
    Any enemy adjacent to the warden takes a bane on ranged strikes.
trait: When the warden is reduced to 0 Stamina, they can shift and make a free strike before dying.
    When the warden is reduced to 0 Stamina, they can make a free strike before dying.
rider: Each target can make a free strike. Each target then gains 5 temporary Stamina.
    Each target gains 5 temporary Stamina. Each target can make a free strike.
answer: The warden shifts 2 squares. The damage is halved.
    The damage is halved.
trait: Whenever the warden moves, they regain 1 Stamina. Additionally, the warden can't be dazed.
    The warden can't be dazed. Whenever the warden moves, they regain 1 Stamina.
"""
"""A passage, and under it one that means the same."""

UNSURE = """
rider: The warden points at an ally, and they regain 5 Stamina.
rider: The warden has damage immunity 2 and the target is dazed until the end of their next turn.
rider: The target takes 4 damage, or is dazed (EoT) if they are prone.
rider: The warden can push the target 2 squares, or 4 squares if they are prone.
rider: The target is dazed instead of slowed.
rider: The warden's speed is halved and the target can't shift (save ends).
rider: An ally gains an edge on strikes until the end of the round and falls prone.
rider: The target is slowed until the end of that turn.
rider: If a target ends this shift adjacent to an enemy, they take 3 damage.
trait: Whenever the warden force moves an ally, they gain an edge on their next strike.
answer: The warden makes a free strike against the target, with an edge if they are prone.
rider: The target takes 2 damage. If the warden is winded, the damage increases by 3.
rider: Each statue within 3 squares takes 5 damage.
rider: The warden glows until the end of the round. While singing, they can't shift.
trait: Whenever the warden deals fire damage, they deal an extra 2 damage.
rider: A target slowed this way who ends their turn in the area is restrained (save ends).
rider: The warden pats the target, regaining 5 Stamina.
"""


def fight_with(effect, tier="2 damage"):
    sheet = "stamina=30 speed=5 size=1M stability=0 might=0 free-strike=3"
    sides = {"Warden": "npc", "Imp": "npc", "Ana": "pc", "Bo": "pc"}
    fight = play("draw-steel", *(f"add {name} {kind} {sheet}" for name, kind in sides.items()))
    do(fight, f'ability Warden Lash bonus=0 t1="{tier}" t2="{tier}" t3="{tier}" effect="{effect}"')
    return fight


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


@pytest.mark.parametrize(("damage", "stamina"), [(10, 25), (16, 24)])
def test_of_two_amounts_of_healing_only_one_is_given(damage, stamina):
    fight = fight_with("The target regains 5 Stamina, or 10 Stamina if they are winded.", "push 0")
    do(fight, f"damage Imp {damage}", "use Warden Lash Imp tier=1")
    assert creature(fight, "Imp").health == stamina


@pytest.mark.parametrize(("target", "stamina"), [("Imp", 30), ("Ana", 20)])
def test_a_hero_who_is_only_dying_has_not_been_killed(target, stamina):
    fight = fight_with(
        "If this ability kills the target, the warden regains 10 Stamina.", "30 damage"
    )
    do(fight, "damage Warden 10", f"use Warden Lash {target} tier=1")
    assert creature(fight, "Warden").health == stamina


@pytest.mark.parametrize(("potency", "conditions"), [(1, {"dazed"}), (0, set())])
def test_a_condition_replaces_another_only_if_the_roll_imposed_that(potency, conditions):
    fight = fight_with(
        "The target is dazed (save ends) instead of slowed.", f"M < {potency} slowed (save ends)"
    )
    do(fight, "use Warden Lash Ana tier=1")
    assert set(creature(fight, "Ana").conditions) == conditions


def test_one_save_ends_all_that_a_sentence_puts_on_its_target():
    fight = fight_with("The target's speed is halved and they can't shift (save ends).")
    do(fight, "use Warden Lash Ana tier=1")
    assert len(creature(fight, "Ana").effects) == 1


@pytest.mark.parametrize("side", ["pc", "npc"])
def test_a_creature_is_brought_to_0_once_whether_or_not_that_kills_it(side):
    fight = fight_with("The warden hums.")
    trait = "Whenever a creature is reduced to 0 Stamina, the warden regains 5 Stamina."
    do(fight, f"add Cy {side} stamina=20", f'trait Warden Feast "{trait}"', "damage Warden 20")
    do(fight, "damage Cy 19", "damage Cy 1", *(["damage Cy 1"] if side == "pc" else []))
    assert creature(fight, "Warden").health == 15


def test_a_condition_that_an_area_gives_goes_with_the_area():
    fight = fight_with("Fog rolls in until the end of the round. Each enemy in the area is slowed.")
    do(fight, "start order=Warden,Ana,Imp,Bo", "use Warden Lash Ana tier=1", "enter Ana Lash")
    assert "slowed" in creature(fight, "Ana").conditions
    do(fight, *["next"] * 4)
    assert not creature(fight, "Ana").conditions


def test_damage_may_be_as_much_as_a_free_strike():
    fight = fight_with("The target takes damage equal to the warden's free strike damage.")
    do(fight, "set Warden free-strike=7", "use Warden Lash Ana tier=1")
    assert creature(fight, "Ana").health == 21


def test_what_is_added_to_the_next_strike_is_for_that_one_alone():
    fight = fight_with("The warden's next strike gains an edge and knocks the target prone.")
    do(fight, "use Warden Lash Imp tier=1")
    do(fight, *(f'attack Warden {it} bonus=0 dice=6,6 t2="1 damage"' for it in ("Ana", "Bo")))
    assert [set(creature(fight, it).conditions) for it in ("Ana", "Bo")] == [{"prone"}, set()]


def test_a_trap_does_all_that_it_says_to_the_first_who_enters():
    fight = fight_with("Oil spreads. The first enemy to enter it takes 5 damage and falls prone.")
    do(fight, "use Warden Lash Imp tier=1", "enter Ana Lash", "enter Bo Lash")
    hurt = (creature(fight, it) for it in ("Ana", "Bo"))
    assert [(it.health, *it.conditions) for it in hurt] == [(25, "prone"), (30,)]


def test_a_trait_may_give_back_half_of_the_damage_dealt():
    fight = fight_with("The warden hums.")
    trait = "Any enemy who damages the warden takes damage equal to half the damage dealt."
    do(fight, f'trait Warden Barbs "{trait}"', 'attack Ana Warden t2="8 damage" tier=2')
    assert creature(fight, "Ana").health == 26


@pytest.mark.parametrize(
    "text",
    [
        "The warden is wreathed in smoke, granting them concealment until the end of the round.",
        "The warden spins around, pushing them all over.",
    ],
)
def test_a_rule_at_the_end_of_a_story_is_no_part_of_the_story(text):
    assert not any(it.only_scenery for it in read(f"rider: {text}").sentences)


def test_this_way_is_said_of_each_condition_in_a_list():
    fight = fight_with(
        "A target slowed or weakened this way takes 5 damage.", "M < 1 weakened (EoT)"
    )
    do(
        fight,
        "set Bo might=2",
        "apply slowed Bo",
        *(f"use Warden Lash {it} tier=1" for it in ("Ana", "Bo")),
    )
    assert [creature(fight, it).health for it in ("Ana", "Bo")] == [25, 30]


def test_what_a_trait_does_on_its_own_turn_it_does_on_no_other():
    fight = fight_with("The warden hums.")
    trait = "Whenever the warden takes damage on their turn, each adjacent enemy is slowed (EoT)."
    do(fight, f'trait Warden Spite "{trait}"', "start order=Ana,Warden,Imp,Bo", "damage Warden 1")
    assert not creature(fight, "Warden").pending
    do(fight, "next", "damage Warden 1")
    assert creature(fight, "Warden").pending
