"""Monsters that swallow, latch on, grow heads, change shape and split. All are invented."""

import pytest
from dnd5e.dungeon import has, monster, scene, stat
from kit import do, refused, state

from saveends.store import Store

FIRST = "start order=Lurk,Hale,Odile,Lug"
ROUND = ("next",) * 4
BITE = "Bite. Melee Attack Roll: +4, reach 5 ft. Hit: 2 Piercing damage."
CURSE = (
    f"Actions\n{BITE} The target is cursed. If the cursed target drops to 0 Hit Points, it"
    " instead becomes a Bog Lurk under the GM's control and has 7 Hit Points."
)
GULP = (
    "Bonus Actions\nGulp. Strength Saving Throw: DC 12, one creature Grappled by the lurk (it can"
    " have up to two creatures swallowed at a time). Failure: The lurk swallows the target, and"
    " the grapple ends. A swallowed creature has the Restrained condition, has Total Cover against"
    " attacks and other effects outside the lurk, and takes 3 Acid damage at the start of each of"
    " the lurk's turns. If the lurk takes 9 damage or more on a single turn from a creature inside"
    " it, it must succeed on a DC 11 Constitution saving throw at the end of that turn or"
    " regurgitate all swallowed creatures, each of which falls prone in a space within 5 feet of it."
)


def gulped(*lines):
    grabs = "apply grappled Hale,Odile,Lug from=Lurk"
    return monster(GULP, FIRST, grabs, "use Lurk Gulp Hale dice=1", *lines)


class TestSwallowing:
    def test_takes_the_place_of_the_grapple_and_burns_on_the_swallowers_turns(self):
        fight = gulped()
        assert has(fight, "Hale") == {"swallowed", "restrained"}
        do(fight, *ROUND)
        assert stat(fight, "Hale") == 27

    def test_keeps_off_what_comes_from_outside(self):
        fight = gulped()
        assert "total cover" in refused(fight, "cast Odile bless Hale action=free")
        do(fight, "save Hale con dc=5 dice=9", "attack Lurk Hale bonus=0 hit=1 dice=1,1")

    def test_has_room_for_only_so_many(self):
        fight = gulped("use Lurk Gulp Odile action=free dice=1")
        assert "two creatures" in refused(fight, "use Lurk Gulp Lug action=free dice=1")

    @pytest.mark.parametrize(("face", "left"), [(9, {"prone"}), (10, {"swallowed", "restrained"})])
    def test_enough_damage_from_within_in_one_turn_forces_a_save(self, face, left):
        fight = gulped("use Lurk Gulp Odile action=free dice=1", "next")
        do(fight, "hit Lurk 4", "hit Lurk 5", f"next dice={face}")
        assert has(fight, "Hale") == has(fight, "Odile") == left

    def test_damage_from_outside_or_on_other_turns_does_not_add_up(self):
        fight = gulped("next", "hit Lurk 8", "next", "hit Lurk 9", "hit Lurk 8 who=Hale force")
        do(fight, "next")
        assert "swallowed" in has(fight, "Hale")

    def test_ends_prone_with_the_swallowers_death(self):
        assert has(gulped("damage Lurk 40"), "Hale") == {"prone"}

    def test_without_a_save_needs_its_grapple_and_may_stop_its_bite(self):
        fight = monster(
            f"Actions\n{BITE}\nGulp. The lurk swallows a Medium or smaller creature it is"
            " grappling. The lurk can't use Bite while it has a swallowed target.",
            *("apply grappled Lug from=Lurk", "use Lurk Gulp Hale", "use Lurk Gulp Lug"),
        )
        assert (has(fight, "Hale"), has(fight, "Lug")) == (set(), {"grappled"})
        do(fight, "apply grappled Hale from=Lurk", "use Lurk Gulp Hale")
        assert "bite" in refused(fight, "use Lurk Bite Odile dice=1")
        do(fight, "release Lurk Hale", "use Lurk Bite Odile dice=1")


class TestAttaching:
    LATCH = (
        f"Actions\n{BITE} The lurk attaches to the target. While attached, the lurk can't make Bite"
        " attacks, and the target takes 4 Necrotic damage at the start of each of the lurk's turns."
        " The target or a creature within 5 feet of it can "
    )

    def test_drains_until_anyone_takes_the_action(self):
        fight = monster(self.LATCH + "detach the lurk as an action.", FIRST)
        do(fight, "use Lurk Bite Hale dice=19", *ROUND)
        assert stat(fight, "Hale") == 24
        assert "bite" in refused(fight, "use Lurk Bite Odile dice=1")
        do(fight, "next", "next", "escape Odile Hale", "next", "next", "use Lurk Bite Odile dice=1")
        assert (stat(fight, "Hale"), has(fight, "Hale")) == (24, set())

    @pytest.mark.parametrize(("face", "left"), [(6, {"attached"}), (7, set())])
    def test_may_take_a_check_to_undo(self, face, left):
        check = (
            "take an action to detach the lurk with a successful DC 13 Strength (Athletics) check."
        )
        fight = monster(self.LATCH + check, "use Lurk Bite Odile dice=19")
        do(fight, f"escape Hale Odile dice={face}")
        assert has(fight, "Odile") == left

    def test_nobody_escapes_a_grapple_for_another(self):
        fight = scene("apply grappled Odile from=Lug")
        assert "nothing that another can free" in refused(fight, "escape Hale Odile")


class TestHeads:
    HEADS = (
        "Traits\nMany Heads. The lurk has three heads. Whenever the lurk takes 6 damage or more on a"
        " single turn, one of its heads dies. The lurk dies if all its heads are dead. At the end"
        " of each of its turns when it has at least one living head, the lurk grows two heads for"
        " each of its heads that died since its last turn, unless it has taken Cold damage since"
        f" its last turn.\nActions\n{BITE}\nMultiattack. The lurk makes as many Bite attacks as it"
        " has heads."
    )

    @pytest.mark.parametrize(("kind", "bites"), [("fire", 4), ("cold", 2)])
    def test_one_dies_in_a_turn_and_two_grow_back_unless_stopped(self, kind, bites):
        fight = monster(self.HEADS, FIRST, f"damage Lurk 4 type={kind}", *["damage Lurk 4"] * 3)
        assert len(fight.rehearse("use Lurk Multiattack Hale", lambda _: "1").rolls) == 2
        do(fight, *ROUND)
        assert len(fight.rehearse("use Lurk Multiattack Hale", lambda _: "1").rolls) == bites

    def test_the_last_one_takes_the_creature_with_it(self):
        fight = monster(self.HEADS, FIRST, "next", *("damage Lurk 6", "next") * 2)
        assert not fight["Lurk"].dead
        do(fight, "damage Lurk 6")
        assert fight["Lurk"].dead


def test_a_bonus_action_may_earn_another_attack():
    fight = monster(
        f"Actions\n{BITE}\nMultiattack. The lurk makes one Bite attack, or it makes two Bite attacks"
        " if it used Surge this turn.\nBonus Actions\nSurge. The lurk takes the Dash action.",
        *(FIRST, "use Lurk Surge", "use Lurk Multiattack Hale dice=1,1", *ROUND),
        "use Lurk Bite Hale dice=1",
    )
    assert "no action left" in refused(fight, "use Lurk Bite Hale dice=1")


def test_a_trait_may_give_a_reaction_on_every_turn():
    fight = monster("Traits\nQuick. The lurk can take one Reaction on every turn of combat.", FIRST)
    do(fight, "act Lurk reaction", "next", "act Lurk reaction")
    assert "no reaction left" in refused(fight, "act Lurk reaction")


@pytest.mark.parametrize(("name", "uses"), [("Stubborn (2/Day)", 2), ("Legendary Resistance", 3)])
def test_legendary_resistance_may_be_given_as_a_trait(name, uses):
    text = "If the ogre fails a saving throw, it can choose to succeed instead."
    fight = scene(f'trait Lug "{name}" "{text}"')
    do(fight, "cast Odile bane Lug dc=12 dice=1 choose=legendary-resistance:yes")
    assert (has(fight, "Lug"), stat(fight, "Lug", "legendary-resistance")) == (set(), uses - 1)


def test_a_shape_has_its_own_speeds_and_no_others():
    fight = monster(
        "Actions\nMolt. The lurk shape-shifts to resemble a moth (Speed 5 ft., Fly 40 ft.) or a"
        " newt (15 ft., Swim 20 ft.), or it returns to its true form.",
        *("use Lurk Molt choose=size:moth", "move Lurk 40 fly", "use Lurk Molt choose=size:newt"),
    )
    assert "cannot fly" in refused(fight, "move Lurk 5 fly") and stat(fight, "Lurk", "speed") == 15
    do(fight, "use Lurk Molt choose=size:true")
    assert stat(fight, "Lurk", "speed") == 30


def test_a_split_halves_the_hit_points_and_keeps_the_place_in_the_order():
    fight = monster(
        "Bonus Actions\nBud. The lurk splits into two new Bog Lurks. Each new lurk is one size"
        " smaller than the original lurk and acts on its Initiative. The original lurk's Hit Points"
        " are divided evenly between the new lurks (round down).",
        *("start order=Hale,Lurk,Odile,Lug", "damage Lurk 9", "use Lurk Bud action=free"),
    )
    do(fight, "next", "next", "dodge Lurk2")
    assert [stat(fight, it) for it in ("Lurk", "Lurk2")] == [15, 15]
    assert "larger" in refused(fight, "grapple Lurk2 Lug action=free")


def test_some_kinds_of_creature_may_fail_a_save_unrolled():
    fight = monster(
        "Actions\nGlare. Wisdom Saving Throw: DC 12, each creature (Fiends and Undead automatically"
        " fail the save). Failure: 3 Radiant damage.",
        *("set Lug type=fiend", "use Lurk Glare Lug,Hale dice=20"),
    )
    assert (stat(fight, "Lug"), stat(fight, "Hale")) == (77, 30)


def test_a_wound_bleeds_until_it_is_stanched():
    fight = monster(
        f"Actions\n{BITE} The target receives a ragged wound. While wounded, the target loses 3 Hit"
        " Points at the start of each of its turns. The wound closes after 1 minute, after a spell"
        " restores Hit Points to the target, or after the target takes an action to stanch the"
        " wound, doing so by succeeding on a DC 9 Wisdom (Medicine) check.",
        *(FIRST, "use Lurk Bite Hale dice=19", "next", "escape Hale dice=9", *ROUND),
    )
    assert (stat(fight, "Hale"), has(fight, "Hale")) == (25, set())


def test_a_curse_may_turn_a_hero_who_drops_into_a_foe():
    fight = monster(CURSE, FIRST, "use Lurk Bite Hale dice=19", "damage Hale 27")
    assert has(fight, "Hale") == {"cursed", "bloodied"}
    do(fight, "damage Hale 1", "next", 'use "Hale the Bog Lurk" Bite Odile dice=19')
    assert [stat(fight, "Hale the Bog Lurk", it) for it in ("hp", "max-hp")] == [7, 40]


def test_a_hero_who_is_turned_into_a_foe_stays_in_the_party_and_undo_turns_them_back(tmp_path):
    with Store(tmp_path) as store:
        fight = store.add(monster(CURSE, FIRST, "use Lurk Bite Hale dice=19"))
        party, before = store.add_party("dnd5e", fight=fight), state(fight)
        fight.do("damage Hale 28")
        assert [it.name for it in fight.order] == ["Lurk", "Hale the Bog Lurk", "Odile", "Lug"]
        fight.undo()
        assert state(fight) == before
        do(fight, "redo", "finish")
        party.refresh()
        assert {it.name: it.gauge for it in party} == {"Hale": "0/30", "Odile": "20/20"}


def test_a_bite_may_leave_one_whom_it_drops_stable_for_longer_than_its_poison():
    fight = monster(
        f"Actions\n{BITE} If this damage reduces the target to 0 Hit Points, it is Stable and has"
        " the Poisoned condition for 1 minute.",
        *("damage Odile 19", "use Lurk Bite Hale dice=19", "use Lurk Bite Odile dice=19"),
    )
    assert has(fight, "Hale") == set() and {"stable", "poisoned"} <= has(fight, "Odile")
    do(fight, "wait 2m")
    assert has(fight, "Odile") & {"stable", "poisoned", "dying"} == {"stable"}


def test_a_grappler_may_lose_the_use_of_its_bite():
    fight = monster(
        f"Actions\n{BITE} The target has the Grappled condition (escape DC 9) from one of its"
        " jaws. Until the grapple ends, the lurk can't use Bite.",
        "use Lurk Bite Hale dice=19",
    )
    assert "bite" in refused(fight, "use Lurk Bite Odile dice=1")
    do(fight, "escape Hale dice=9", "use Lurk Bite Odile dice=1")


def test_a_rest_leaves_nobody_prone():
    assert has(scene("lie Hale", "rest short"), "Hale") == set()
