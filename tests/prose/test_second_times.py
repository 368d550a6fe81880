"""Readings that are right on a fresh target, and must stay right on any other."""

import pytest
from dnd5e.dungeon import has, monster, stat
from kit import creature, do, play, roll

from saveends.encounter import Encounter
from saveends.games.draw_steel.prose.reader import DrawSteelProse
from saveends.rules.prose.readings import Speaker

PROSE = DrawSteelProse.of(Encounter("draw-steel")._fight.book)
SHEET = "stamina=30 speed=5 size=1M stability=0 might=0 agility=0 free-strike=3"
BITE = "Actions\nBite. Melee Attack Roll: +4, reach 5 ft. Hit: 2 Piercing damage."


def bog(*lines):
    cast = (f"add Warden npc {SHEET}", f"add Imp npc {SHEET}", f"add Ana pc {SHEET}")
    return play("draw-steel", *cast, *lines)


def lash(effect, result="4 damage"):
    return f'ability Warden Lash t1="{result}" effect="{effect}"'


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("rider", "While dazed this way, if a target is winded, they take an extra 6 fire damage."),
        (
            "rider",
            "Each target takes 2 damage, and the warden regains Stamina equal to the damage dealt.",
        ),
        (
            "rider",
            "While you are winded, this ability deals an extra 2 damage. While you are dying, it"
            " deals an extra 4 damage. In either case, you lose 1 Stamina afterward.",
        ),
        ("result", "each target who is not a minion is winded"),
    ],
)
def test_what_would_run_as_something_else_is_shown_whole(kind, text):
    reading = PROSE.read(text, kind, Speaker("Bog Warden"))
    assert (reading.understood, reading.shown) == ("", text)


def test_a_state_put_on_twice_has_its_rules_once():
    text = (
        "Each target is marked until the end of the encounter. The warden's allies gain an edge on"
        " strikes against any target marked this way."
    )
    fight = bog(lash(text), *["use Warden Lash Ana tier=1"] * 2)
    assert len(creature(fight, "Ana").effects) == 1
    assert len(roll(fight, "attack Imp Ana strike dice=5,5").reasons) == 1


def test_one_that_latches_on_twice_shares_its_damage_once_and_comes_off_at_one_pull():
    fight = monster(
        f"{BITE} The lurk attaches to the target. While the lurk is attached, the target has the"
        " Deafened condition. In addition, the lurk halves the damage it takes (round down), and"
        " the target takes the same amount of damage. The target or a creature within 5 feet of it"
        " can detach the lurk as an action.",
        *("use Lurk Bite Hale dice=19", "use Lurk Bite Hale dice=19", "damage Lurk 6"),
    )
    assert stat(fight, "Hale") == 30 - 2 - 2 - 3
    do(fight, "escape Hale")
    assert has(fight, "Hale") == has(fight, "Lurk") == set()


def test_one_who_was_already_down_is_not_reduced_to_0_hit_points():
    fight = monster(
        f"{BITE} If this damage reduces the target to 0 Hit Points, the target becomes Stable.",
        *("damage Odile 20", "use Lurk Bite Odile dice=19,19"),
    )
    assert has(fight, "Odile") & {"stable", "dying"} == {"dying"}


def test_one_who_was_already_dying_is_not_reduced_to_0_stamina():
    text = "If this ability reduces the target to 0 Stamina, the warden regains 5 Stamina."
    fight = bog(lash(text), "damage Warden 20", "damage Ana 27", "use Warden Lash Ana tier=1")
    assert creature(fight, "Warden").health == 15
    do(fight, "use Warden Lash Ana tier=1")
    assert creature(fight, "Warden").health == 15


def test_a_throw_frees_only_the_one_who_is_thrown():
    fight = monster(
        "Actions\nToss. The lurk throws a Large or smaller creature Grappled by it to a space it can"
        " see within 20 feet. Dexterity Saving Throw: DC 10, the creature thrown and each creature"
        " in the destination space. Failure: 2 Bludgeoning damage.",
        "apply grappled Hale,Odile from=Lurk",
        *("use Lurk Toss Hale,Odile dice=1,1", "resolve Lurk on=Hale"),
    )
    assert (has(fight, "Hale"), has(fight, "Odile")) == (set(), {"grappled"})


def test_an_offer_for_the_unhurt_is_not_made_to_one_who_was_hurt():
    text = (
        "At the end of their turn, the warden can attempt to hide if they haven't taken any damage"
        " since their last turn."
    )
    fight = bog(f'trait Warden Knack "{text}"', "start order=Warden,Ana,Imp")
    do(fight, "damage Warden 1", "next")
    assert not creature(fight, "Warden").pending
    do(fight, "next", "next", "next", "resolve Warden")
    assert "hidden" in creature(fight, "Warden").conditions


def test_the_slain_still_rise_if_their_slayer_dies_first():
    text = (
        "Any living creature who dies from this damage rises at the start of the next round as a"
        " ghoul under the Director's control."
    )
    fight = bog(lash(text, "40 damage"), "start order=Warden,Ana,Imp")
    do(fight, "use Warden Lash Imp tier=1", "damage Warden 30", "next", "next")
    assert [it.rule.do for it in creature(fight, "Warden").pending] == ["summon"]


def test_extra_damage_joins_a_strike_that_the_target_makes_on_itself():
    result = "The target makes a free strike (tier 1 result) against themself"
    fight = bog(lash("The target takes an extra 3 damage for each surge they have.", result))
    do(fight, "counter Ana surges 2", "use Warden Lash Ana tier=1")
    assert creature(fight, "Ana").health == 30 - 2 - 6
